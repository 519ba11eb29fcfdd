// A shared address is the 32-bit sum of the register and the offset.
// RUN: %check-case
#include <cstdio>

__global__ void mirror(int *data) {
  __shared__ int s[1024];
  s[threadIdx.x] = threadIdx.x;
  __syncthreads();
  unsigned below = unsigned(__cvta_generic_to_shared(s)) - 4 * threadIdx.x;
  asm volatile("ld.shared.u32 %0, [%1+4092];" : "=r"(data[threadIdx.x]) : "r"(below) : "memory");
}

int main() {
  int *data;
  cudaMallocManaged(&data, 4096);
  mirror<<<1, 1024>>>(data);
  cudaError_t error = cudaDeviceSynchronize();
  printf("%s\n", cudaGetErrorName(error));
  if (!error)
    printf("%d %d %d\n", data[0], data[512], data[1023]);
}
