// One gcovr report for kernels and for code that g++ compiles and links. The counts are the same on
// each engine, and add up over runs.
// RUN: mkdir %t && cd %t && cp %s kernels.cu && echo 'int run(); int main() { return run(); }' > main.cpp
// RUN: cucc -O2 --coverage -c kernels.cu
// RUN: g++ --coverage main.cpp kernels.o -L%prefix/lib64 -lcudart -o app
// RUN: CUCC_ENGINE=fibers ./app && CUCC_ENGINE=simd ./app 2>&1 | count 0
// RUN: gcov -t kernels.gcda | grep -v 'CHECK\|REPORT' | FileCheck %s
// RUN: gcovr | FileCheck %s --check-prefix=REPORT
// REPORT: kernels.cu {{.*}}% [[#@LINE+7]]-[[#@LINE+8]]{{$}}
// REPORT: main.cpp 1 1 100%

// CHECK: 6002: {{.*}} int twice
__host__ __device__ int twice(int x) { return 2 * x; }

// CHECK: #####: {{.*}} int unused
__device__ int unused(int x) {
  return x + 1; // No kernel calls it.
}

__global__ void kernel(int *out, int count) {
  // CHECK: 2048: {{.*}} int i =
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  // CHECK: 2048: {{.*}} __syncthreads
  __syncthreads();
  // CHECK: 48: {{.*}} return;
  if (i >= count)
    return;
  // CHECK: 8000: {{.*}} for (
  // CHECK-NEXT: 6000:
  for (int j = 0; j < 3; ++j)
    out[i] += twice(j);
  // CHECK: 2000: {{.*}} if (i % 4
  // CHECK-NEXT: 500:
  if (i % 4 == 0)
    out[i] = 0;
}

int run() {
  int *out;
  cudaMalloc(&out, 4000);
  cudaMemset(out, 0, 4000);
  // CHECK: 2: {{.*}} kernel<<<
  kernel<<<16, 64>>>(out, twice(500));
  return cudaDeviceSynchronize() + cudaDeviceReset();
}
