// #pragma nv_exec_check_disable lets a __host__ __device__ template be instantiated with a host-only functor.
// RUN: %check-case
#include "four_ints.h"

struct H {
  int operator()(int x) const { return x + 1; }
};
struct D {
  __device__ int operator()(int x) const { return x + 2; }
};
#pragma nv_exec_check_disable
template <class F> __host__ __device__ int call(F f, int x) { return f(x); }
template __host__ __device__ int call<H>(H, int);
__global__ void k(int *o) {
  int t = threadIdx.x;
  o[t] = call(D(), t);
}

int main() {
  FourInts out;
  printf("host %d\n", call(H(), 1));
  k<<<1, 4>>>(out.d);
  out.print();
}
