// A kernel launches a child through cudaGetParameterBufferV2 and cudaLaunchDeviceV2.
// RUN: %check-case -rdc=true
#include "four_ints.h"

__global__ void child(int *o) { o[threadIdx.x] = threadIdx.x; }

__global__ void k(int *o) {
  int t = threadIdx.x;
  if (t)
    return;
  void *buffer = cudaGetParameterBufferV2((void *)child, dim3(1), dim3(4), 0);
  *(int **)buffer = o;
  cudaLaunchDeviceV2(buffer, 0);
}

int main() {
  FourInts out;
  k<<<1, 4>>>(out.d);
  out.print();
}
