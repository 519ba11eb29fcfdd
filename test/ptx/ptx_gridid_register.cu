// %gridid differs between two launches.
// RUN: %check-case
#include "four_ints.h"

__device__ unsigned long long last[4];

__global__ void k(int *o) {
  int t = threadIdx.x;
  unsigned long long id;
  asm volatile("mov.u64 %0, %%gridid;" : "=l"(id));
  o[t] = id != last[t];
  last[t] = id;
}

int main() {
  FourInts out;
  k<<<1, 4>>>(out.d);
  k<<<1, 4>>>(out.d);
  out.print();
}
