// Objects of format version 1 still link and run, on any device. The first release built the two in
// Inputs/released, with `cucc -O2 -c plain.cu` and `cucc -O2 -dc relocatable.cu`. Never rebuild them.
// RUN: %cucc -rdc=true %s %S/Inputs/released/{plain,relocatable}.o -o %t
// RUN: %on-each-engine %t | FileCheck %s
// RUN: env CUCC_DEVICES=2 %on-each-engine %t | FileCheck %s --check-prefixes=CHECK,SECOND
// RUN: env CUCC_DEVICES=2 cucc-sanitizer --error-exitcode 1 %t | FileCheck %s --check-prefixes=CHECK,SECOND
// CHECK: device 0: total 596, first 31, launches 1; exchanged 2; calls 32
// SECOND: device 1: total 1092, first 62, launches 2; exchanged 1002; calls 32
#include "case.h"

extern "C" int runPlain(int *out, int by, int *launchCount);
extern __device__ int calls;
__device__ int exchange(int value);
__global__ void callsBack(int *out);

__device__ int offset;
__device__ int twice(int value) { return 2 * value; }

__global__ void callsIn(int *out) { out[threadIdx.x] = exchange(out[threadIdx.x]); }

int main() {
  int devices = 0, launches = 0, callCount = 0;
  check(cudaGetDeviceCount(&devices));
  for (int device = 0; device < devices; ++device) {
    check(cudaSetDevice(device));
    Buffer<int> out(32);
    const int total = runPlain(out.p, device + 1, &launches), first = out.get()[0];
    const int thousands = 1000 * device;
    check(cudaMemcpyToSymbol(offset, &thousands, sizeof thousands));
    callsBack<<<1, 32>>>(out.p);
    callsIn<<<1, 32>>>(out.p);
    check(cudaMemcpyFromSymbol(&callCount, calls, sizeof callCount));
    printf("device %d: total %d, first %d, launches %d; exchanged %d; calls %d\n", device, total,
           first, launches, out.get()[0], callCount);
  }
}
