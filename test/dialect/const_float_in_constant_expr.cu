// A const float, not constexpr, used in a constant expression.
// RUN: %check-case
#include "four_ints.h"

const float ratio = 2.0f;
const int count = (int)(ratio * 2);
template <int N> __global__ void k(int *o) {
  __shared__ int s[N];
  int t = threadIdx.x;
  s[t] = t + N;
  o[t] = s[t];
}

int main() {
  FourInts out;
  k<count><<<1, 4>>>(out.d);
  out.print();
}
