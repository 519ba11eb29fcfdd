// Arguments are evaluated in the host compiler's order on the host, and first to last on a GPU.
// RUN: %cucc %s -o %t && %t | FileCheck %s --check-prefixes=CHECK,GCC
// RUN: %cucc -ccbin clang++-22 %s -o %t && %t | FileCheck %s --check-prefixes=CHECK,CLANG
// RUN: %cucc --via-source %s -o %t && %t | FileCheck %s --check-prefixes=CHECK,GCC
#include "case.h"

struct Pair {
  __host__ __device__ Pair(int a, int b) : digits(10 * a + b) {}
  __host__ __device__ int replace(int a, int b) { return digits = 10 * a + b; }
  int digits;
};

__host__ __device__ int next(int *state) { return ++*state; }

__host__ __device__ void evaluate(int *out) {
  int state = 0;
  const int2 made = make_int2(next(&state), next(&state));
  out[0] = 10 * made.x + made.y;
  Pair pair(next(&state), next(&state));
  out[1] = pair.digits;
  out[2] = Pair{next(&state), next(&state)}.digits;
  out[3] = pair.replace(next(&state), next(&state));
}

__global__ void kernel(int *out) { evaluate(out); }

int main() {
  Buffer<int> out(4);
  kernel<<<1, 1>>>(out.p);
  // CHECK: device: 12 34 56 78
  show("device", out.get());
  std::vector<int> host(4);
  evaluate(host.data());
  // GCC: host: 21 43 56 87
  // CLANG: host: 12 34 56 78
  show("host", host);
}
