// A lambda that only one pass sees does not make a launch run the wrong extended lambda.
// RUN: %cucc --extended-lambda %s -o %t && %t | FileCheck %s
// CHECK: 1 2 30
#include "case.h"

template <class F> __global__ void store(int *out, F f) { *out = f(); }

template <int N> void launchFromTemplate(int *out) {
#ifndef __CUDA_ARCH__
  [] {}();
#endif
  store<<<1, 1>>>(out, [] __host__ __device__ { return 10 * N; });
}

int main() {
  Buffer<int> out(3);
#ifndef __CUDA_ARCH__
  [] {}();
#endif
  store<<<1, 1>>>(out.p, [] __device__ { return 1; });
  store<<<1, 1>>>(out.p + 1, [] __device__ { return 2; });
  launchFromTemplate<3>(out.p + 2);
  show("out", out.get());
}
