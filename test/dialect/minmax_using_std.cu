// min/max on both sides under using namespace std.
// RUN: %check-case
#include "four_ints.h"

#include <algorithm>
using namespace std;
__global__ void k(int *o) {
  int t = threadIdx.x;
  o[t] = min(t, 2) + max(1.f, t * 1.f) + min((size_t)t, (size_t)1);
}

int main() {
  FourInts out;
  printf("host %d %d\n", min(3, 4), (int)max(2u, 7));
  k<<<1, 4>>>(out.d);
  out.print();
}
