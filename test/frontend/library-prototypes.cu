// Programs, and CCCL under NDEBUG, declare C library functions again with execution spaces.
// RUN: cucc -DNDEBUG %s -o %t && %t | FileCheck %s
#include <cuda/std/utility>

extern "C" __host__ __device__ int printf(const char *, ...);
extern "C" __host__ __device__ void *malloc(size_t) noexcept;
extern "C" __device__ void free(void *) noexcept;

__host__ __device__ void show(const char *side) {
  void *memory = malloc(4);
  printf("%s %d\n", side, memory != nullptr);
  free(memory);
}

__global__ void kernel() { show("device"); }

int main() {
  // CHECK: host 1
  show("host");
  // CHECK: device 1
  kernel<<<1, 1>>>();
  return cudaDeviceSynchronize();
}
