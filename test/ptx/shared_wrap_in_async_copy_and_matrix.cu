// The shared operands of cp.async, ldmatrix and mbarrier wrap at 32 bits after their offset is added.
// RUN: %check-case
#include "case.h"

__global__ void k(int *d) {
  __shared__ __align__(16) int s[128];
  __shared__ unsigned long long gate;
  const int t = threadIdx.x;
  for (int i = 0; i < 4; ++i)
    d[4 * t + i] = 4 * t + i;
  unsigned bias = 0x10000 + d[160], low = unsigned(__cvta_generic_to_shared(s)) + 16 * t - bias;
  unsigned bar = unsigned(__cvta_generic_to_shared(&gate)) - bias, r[4], done;
  if (t == 0)
    asm volatile("mbarrier.init.shared.b64 [%0+0x10000], 32;" ::"r"(bar) : "memory");
  __syncthreads();
  asm volatile(
      "cp.async.ca.shared.global [%0+0x10000], [%1+-16], 16; cp.async.wait_all;" ::"r"(low),
      "l"(d + 4 * t + 4)
      : "memory");
  asm volatile("mbarrier.arrive.shared.b64 _, [%0+0x10000];" ::"r"(bar) : "memory");
  __syncthreads();
  asm volatile("{ .reg .pred p; mbarrier.test_wait.parity.shared.b64 p, [%1+0x10000], 0; selp.u32 "
               "%0, 1, 0, p; }"
               : "=r"(done)
               : "r"(bar)
               : "memory");
  asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4+0x10000];"
               : "=r"(r[0]), "=r"(r[1]), "=r"(r[2]), "=r"(r[3])
               : "r"(low)
               : "memory");
  d[128 + t] = r[0] + r[1] * 2 + r[2] * 3 + r[3] * 4 + done * 10000;
}

int main() {
  Buffer<int> d(161);
  k<<<1, 32>>>(d.p);
  show("first", d.get());
}
