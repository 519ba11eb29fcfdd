// With CUDA_LAUNCH_BLOCKING=1 a launch returns when its kernel has ended, and reports its fault.
// RUN: %check-case
// FINDS: wild-address
#include <cstdio>
#include <cstdlib>

__global__ void slowStore(volatile int *out) {
  for (long long start = clock64(); clock64() - start < 100000000;) {
  }
  *out = 1;
}

int main() {
  setenv("CUDA_LAUNCH_BLOCKING", "1", 1);
  int *out;
  cudaMallocHost(&out, 4);
  *out = 0;
  slowStore<<<1, 1>>>(out);
  printf("done on return %d\n", *(volatile int *)out);
  cudaDeviceSynchronize();
  slowStore<<<1, 1>>>(nullptr);
  printf("after the launch %s\n", cudaGetErrorName(cudaGetLastError()));
  cudaDeviceSynchronize();
  cudaGetLastError();
  printf("a second cudaGetLastError %s\n", cudaGetErrorName(cudaGetLastError()));
}
