// The extended-lambda macro and type traits.
// RUN: %check-case --extended-lambda
#include "four_ints.h"

#ifndef __CUDACC_EXTENDED_LAMBDA__
#error "needs extended lambdas"
#endif
template <class F> __global__ void k(int *o, F f) {
  int t = threadIdx.x;
  o[t] = f(t);
}

int main() {
  FourInts out;
  auto f = [] __device__(int x) { return x + 3; };
  auto g = [] __host__ __device__(int x) { return x + 4; };
  printf("host %d %d\n", (int)__nv_is_extended_device_lambda_closure_type(decltype(f)),
         (int)__nv_is_extended_host_device_lambda_closure_type(decltype(g)));
  k<<<1, 4>>>(out.d, f);
  out.print();
}
