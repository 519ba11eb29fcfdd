// A float atomicAdd flushes denormals in global memory and keeps them in shared memory, and a double one keeps them.
// RUN: %check-case
// RUN: %cucc -ftz=true %s -o %t.ftz && %t.ftz | diff %S/float_atomics_and_denormals.expected -
#include "case.h"

__global__ void k(int *d) {
  __shared__ float s;
  const float tiny = __int_as_float(threadIdx.x + 1);
  if (threadIdx.x == 0)
    s = 0, d[4] = 9;
  __syncthreads();
  atomicAdd((float *)d, tiny), atomicAdd(&s, tiny);
  atomicAdd((double *)(d + 2), __longlong_as_double(threadIdx.x + 1));
  if (threadIdx.x == 0)
    d[5] = __float_as_int(atomicAdd((float *)d + 4, 0.f)), atomicExch((float *)d + 6, tiny);
  __syncthreads();
  if (threadIdx.x == 0)
    d[1] = __float_as_int(s);
}

int main() {
  Buffer<int> d(8);
  k<<<1, 32>>>(d.p);
  show("first", d.get());
}
