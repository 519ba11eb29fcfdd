// With protection keys, host code that touches device memory dies, also after it has run a kernel.
// REQUIRES: protection-keys
// RUN: %cucc %s -o %t
// RUN: not --crash %t 2>&1 | FileCheck %s
// RUN: env PMIX_RANK=0 %t
// CHECK: host code touched device memory at {{.*}}, 8 bytes into the allocation of 40 bytes

__global__ void zero(int *data) { data[threadIdx.x] = 0; }

int main() {
  int *data;
  cudaMalloc(&data, 10 * sizeof *data);
  zero<<<1, 10>>>(data);
  cudaDeviceSynchronize();
  return data[2];
}
