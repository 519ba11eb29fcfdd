// A __host__ __device__ template, used on the host, has an untaken call to a device function.
// RUN: %check-case
#include "four_ints.h"

struct D {
  __device__ static int get() { return 9; }
};
#pragma nv_exec_check_disable
template <class T> __host__ __device__ int f(bool dev) { return dev ? T::get() : 4; }
__global__ void k(int *o) {
  int t = threadIdx.x;
  o[t] = f<D>(true) + t;
}

int main() {
  FourInts out;
  printf("host %d\n", f<D>(false));
  k<<<1, 4>>>(out.d);
  out.print();
}
