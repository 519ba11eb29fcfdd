// A class with a user-provided copy constructor passed through printf's ellipsis in a branch never taken.
// RUN: %check-case
#include "four_ints.h"

struct W {
  int v;
  __host__ __device__ W(int x) : v(x) {}
  __host__ __device__ W(const W &w) : v(w.v) {}
};
__global__ void k(int *o) {
  int t = threadIdx.x;
  if (t > 9)
    printf("%d\n", W(t));
  o[t] = t;
}

int main() {
  FourInts out;
  k<<<1, 4>>>(out.d);
  out.print();
}
