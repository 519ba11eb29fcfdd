// A warp prints from a noinline function, through a function pointer and on both sides of a recursive call.
// RUN: %check-case
// FIBERS: k: synchronises and cannot be inlined
#include "case.h"

__device__ __noinline__ void say(int x) {
  printf("a%d.%d ", x, threadIdx.x), printf("b%d.%d ", x, threadIdx.x);
}
__device__ void (*pointer)(int) = say;
__device__ __noinline__ void descend(int n) {
  printf("down%d.%d ", n, threadIdx.x);
  if (n)
    descend(n - 1);
  printf("up%d.%d ", n, threadIdx.x);
}
__global__ void k(int n) { say(1), pointer(2), descend(n); }
int main() {
  for (int n : {2, 0})
    k<<<1, 3>>>(n), check(cudaDeviceSynchronize()), puts("");
}
