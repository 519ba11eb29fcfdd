// The program's global operator new gives managed memory while a flag is set, also during a launch.
// RUN: %check-case
#include <cstdio>
#include <vector>
thread_local bool managed;
#ifndef __CUDA_ARCH__
void *operator new(size_t n) {
  void *p = nullptr;
  if (managed)
    cudaMallocManaged(&p, n);
  else
    p = malloc(n);
  return p;
}
void operator delete(void *) noexcept {}
void operator delete(void *, size_t) noexcept {}
#endif
__global__ void k(int *o) { o[threadIdx.x] += 1; }

int main() {
  cudaFree(0);
  managed = true;
  std::vector<int> v = {0, 1, 2, 3};
  k<<<1, 4>>>(v.data());
  cudaDeviceSynchronize();
  printf("%d %d %d %d\n", v[0], v[1], v[2], v[3]);
}
