// Every atomic on every type under contention, in global and in shared memory.
// RUN: %check-case
#include "case.h"

#include <cuda_bf16.h>
#include <cuda_fp16.h>

using U64 = unsigned long long;
struct Cells {
  int add, sub, min, max, exch, cas, old_add, old_exch, block, system;
  unsigned umin, umax, inc, dec, and32, or32, xor32, old_inc;
  long long min64, max64;
  U64 add64, umax64, and64, or64, xor64, exch64, old_exch64;
  float f, fexch, old_fexch;
  double d;
  __half h[2];
  __half2 h2;
  __nv_bfloat16 b;
  unsigned short cas16[2];
};

__device__ void hammer(Cells *c, int t) {
  // The sums of returned values do not depend on the order.
  atomicAdd(&c->old_add, atomicAdd(&c->add, 3));
  atomicAdd(&c->old_exch, atomicExch(&c->exch, t));
  atomicAdd(&c->old_inc, atomicInc(&c->inc, 16));
  atomicAdd(&c->old_exch64, atomicExch(&c->exch64, U64(t) << 33));
  atomicAdd(&c->old_fexch, atomicExch(&c->fexch, float(t)));
  atomicSub(&c->sub, t), atomicMin(&c->min, 50 - t), atomicMax(&c->max, 50 - t);
  atomicMin(&c->umin, 50u - t + 300 * (t < 60)), atomicMax(&c->umax, 50u - t),
      atomicDec(&c->dec, 16);
  atomicAnd(&c->and32, ~(1u << t % 20)), atomicOr(&c->or32, 4u << t % 20),
      atomicXor(&c->xor32, t * t);
  atomicMin(&c->min64, -(1ll << 33) * t), atomicMax(&c->max64, (1ll << 33) * (50 - t));
  atomicAdd(&c->add64, 0xffffffffull), atomicMax(&c->umax64, U64(50 - t));
  atomicAnd(&c->and64, ~(1ull << t % 50)), atomicOr(&c->or64, 2ull << t % 50),
      atomicXor(&c->xor64, U64(t * t) << 28);
  atomicAdd(&c->f, t * 0.25f), atomicAdd(&c->d, 0x1p40 + t), atomicAdd_system(&c->system, 2);
  atomicAdd(&c->h[t % 2], __float2half(1 + t % 2)), atomicAdd(&c->h2, __floats2half2_rn(1, -2));
  atomicAdd(&c->b, __float2bfloat16(1)); // Sticks at 256.
  if (t < 100)
    atomicAdd_block(&c->block, t);
  if (atomicCAS(&c->cas, 0, 7) == 0)
    atomicAdd(&c->cas, 100);
  atomicCAS(&c->cas16[1], (unsigned short)0, (unsigned short)0xabcd);
}

__global__ void in_global(Cells *c) { hammer(c, blockIdx.x * blockDim.x + threadIdx.x); }
__global__ void in_shared(Cells *c) {
  __shared__ Cells s;
  if (threadIdx.x == 0)
    s = *c;
  __syncthreads();
  hammer(&s, threadIdx.x);
  __syncthreads();
  if (threadIdx.x == 0)
    *c = s;
}

int main() {
  Cells start = {};
  start.umin = start.and32 = ~0u, start.and64 = ~0ull, start.inc = start.dec = 99;
  for (bool shared : {false, true}) {
    Buffer<Cells> cells(std::vector<Cells>{start});
    if (shared)
      in_shared<<<1, 300>>>(cells.p);
    else
      in_global<<<3, 100>>>(cells.p);
    Cells c = cells.get()[0];
    printf("%s memory\n", shared ? "shared" : "global");
    printf("add %d returned %d sub %d min %d max %d\n", c.add, c.old_add, c.sub, c.min, c.max);
    printf("umin %x umax %x inc %u returned %u dec %u\n", c.umin, c.umax, c.inc, c.old_inc, c.dec);
    printf("and %x or %x xor %x block %d system %d\n", c.and32, c.or32, c.xor32, c.block, c.system);
    printf("64: add %llx min %lld max %lld umax %llx\n", c.add64, c.min64, c.max64, c.umax64);
    printf("64: and %llx or %llx xor %llx\n", c.and64, c.or64, c.xor64);
    printf("exch %d %llx %g\n", c.exch + c.old_exch, c.exch64 + c.old_exch64,
           c.fexch + c.old_fexch);
    printf("cas %d 16-bit %x %x float %.2f double %.0f\n", c.cas, c.cas16[0], c.cas16[1], c.f, c.d);
    printf("half %g %g half2 %g %g bfloat16 %g\n", float(c.h[0]), float(c.h[1]), float(c.h2.x),
           float(c.h2.y), float(c.b));
  }
}
