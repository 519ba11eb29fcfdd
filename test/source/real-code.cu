// What the translation has to get right, compared with the native build.
// RUN: %cucc --extended-lambda -rdc=true %s %S/Inputs/other_unit.cu -o %t
// RUN: %t | FileCheck %s
// RUN: %cucc --via-source --extended-lambda -rdc=true %s %S/Inputs/other_unit.cu -o %t.gcc
// RUN: %t.gcc | FileCheck %s
// RUN: %cucc --via-source -ccbin clang++ -O2 --extended-lambda -rdc=true %s \
// RUN:   %S/Inputs/other_unit.cu -o %t.clang
// RUN: %t.clang | FileCheck %s
#include "Inputs/kernels.cuh"
#include "case.h"

#include <climits>
#include <cuda_fp16.h>

__managed__ int result;

void report(const char *label) {
  check(cudaGetLastError());
  check(cudaDeviceSynchronize());
  printf("%s %d\n", label, result);
}

DEFINE_KERNEL(divide, /)
DEFINE_KERNEL(shift, <<)

#ifdef __CUDA_ARCH__
__device__ int onlyOnDevice() { return 3; }
__device__ int perSide() { return onlyOnDevice(); }
#else
int perSide() { return 4; }
#endif

__host__ __device__ int bySide(int x) {
  ON_HOST(x *= 10);
  return x + SIDE;
}

// Shared variables that no reference can stand for.
__global__ void jumps(int *out, int skip) {
  if (skip)
    goto end;
  __shared__ int first, second[2];
  first = 5;
  second[1] = [] { return first + 1; }();
  *out = second[1];
end:;
}

// CUDA copies an argument's bytes, and runs no constructor or destructor on the device.
struct Counted {
  int copies = 0;
  Counted() = default;
  Counted(const Counted &other) : copies(other.copies + 1) {}
  ~Counted() { copies = -1; }
};
__global__ void overloaded(int *out, Counted counted) { atomicAdd(out, counted.copies++); }
__global__ void overloaded(int *overloaded, float, int = 0) { *overloaded = 9; }

template <class T, int, class = void> __global__ __launch_bounds__(sizeof(T) * 8) void sized(T *) {
  __shared__ T cells[10];
  cells[threadIdx.x] = 0;
  __syncthreads();
  result = cells[9];
}

template <class To> __device__ To convert(float x) {
  To converted = x;
  converted = x;
  return converted;
}

__device__ __noinline__ int pun(int *integer, float *real) {
  *integer = 1;
  *real = 0;
  return *integer;
}

// In lock-step, all lanes read the old value.
__global__ void increments(int *out) {
  static __shared__ struct {
    volatile int count;
  } shared;
  shared.count = pun(out, reinterpret_cast<float *>(out));
  for (int step : {1, 2})
    shared.count += step;
  *out = ++shared.count;
}

// Kernels are registered before any constructor can launch one.
// CHECK: before main 4
const bool kLaunchedEarly = (increments<<<1, 32>>>(&result), report("before main"), true);

extern __device__ int elsewhere;
__device__ int addElsewhere(int x);

int main() {
  // CHECK-NEXT: macro kernel 25
  LAUNCH_ONE(divide)(&result, 4);
  report("macro kernel");
  // CHECK-NEXT: wide shift 0
  LAUNCH_ONE(shift)(&result, 32);
  report("wide shift");

  // CHECK-NEXT: sides 33
  // CHECK-NEXT: on the host 420
  store<<<1, 1>>>(&result, [] __device__(int x) { return 10 * perSide() + bySide(x); }, 2);
  report("sides");
  printf("on the host %d\n", 100 * perSide() + bySide(2));

  // CHECK-NEXT: jumps 6
  true ? jumps<<<1, 1>>>(&result, 0) : void();
  report("jumps");

  // CHECK-NEXT: overloads 9
  // CHECK-NEXT: copies 12
  overloaded<<<1, 1>>>(&result, 1.f);
  report("overloads");
  Counted counted;
  overloaded<<<1, 3>>>(&result, counted);
  report("copies");

  // CHECK-NEXT: attributes 40 32 80 64
  cudaFuncAttributes narrow, wide;
  check(cudaFuncGetAttributes(&narrow, sized<int, 1>));
  check(cudaFuncGetAttributes(&wide, sized<double, 1>));
  printf("attributes %zu %d %zu %d\n", narrow.sharedSizeBytes, narrow.maxThreadsPerBlock,
         wide.sharedSizeBytes, wide.maxThreadsPerBlock);

  // CHECK-NEXT: conversions 15
  auto conversions = [] __device__(float huge, int minusOne) {
    int sum = 1, lowest = INT_MIN;
    sum += huge;
    lowest /= minusOne;
    return (convert<int>(huge) == INT_MAX) + 2 * (__hisinf(convert<__half>(huge)) != 0) +
           4 * (sum == INT_MAX && unsigned(-huge) == 0) + 8 * (lowest == INT_MIN);
  };
  store<<<1, 1>>>(&result, conversions, 1e30f, -1);
  report("conversions");

  // CHECK-NEXT: device 1.50 text
  // CHECK-NEXT: other unit 61
  store<<<1, 1>>>(&result, [] __device__ {
    printf("device %.2f %s\n", 1.5f, "text");
    return addElsewhere(1) + elsewhere;
  });
  report("other unit");
}
