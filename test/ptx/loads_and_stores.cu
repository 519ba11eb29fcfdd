// ld, st, atom and red with cache hints, vectors and offsets; 32-bit shared addresses from cvta.
// RUN: %check-case
#include "case.h"

__global__ void global_memory(const int *in, int *out) {
  const int *from = in + 8 * threadIdx.x;
  int *to = out + 8 * threadIdx.x;
  int a, b, c, d, e, byte;
  long long wide;
  asm volatile("prefetch.global.L2 [%0];" ::"l"(from));
  asm("ld.global.nc.L1::no_allocate.L2::128B.v4.s32 {%0, %1, %2, %3}, [%4];"
      : "=r"(a), "=r"(b), "=r"(c), "=r"(d)
      : "l"(from));
  asm("ld.global.cg.s32 %0, [%1 + 16];" : "=r"(e) : "l"(from));
  asm("ld.global.ca.s8 %0, [%1 + -4];" : "=r"(byte) : "l"(from + 6));
  asm volatile("ld.volatile.global.b64 %0, [%1 + %2];" : "=l"(wide) : "l"(from), "n"(24));
  asm volatile("st.global.cs.v4.s32 [%0], {%4, %3, %2, %1};" ::"l"(to), "r"(a), "r"(b), "r"(c),
               "r"(d)
               : "memory");
  asm volatile("st.global.wt.v2.s32 [%0 + 16], {%1, %2};" ::"l"(to), "r"(e), "r"(byte) : "memory");
  asm volatile("st.release.gpu.global.s32 [%0 + 24], %1;" ::"l"(to), "r"(int(wide >> 32))
               : "memory");
  asm volatile("fence.acq_rel.gpu; membar.gl;" ::: "memory");
  asm volatile("ld.acquire.gpu.s32 %0, [%1 + 24];" : "=r"(a) : "l"(to) : "memory");
  asm volatile("red.relaxed.gpu.global.add.s32 [%0 + 28], %1;" ::"l"(to),
               "r"(a + __ldg(from) + __ldcs(from + 1))
               : "memory");
}

__global__ void shared_memory(int *out) {
  __shared__ __align__(16) int fixed[64];
  extern __shared__ int dynamic[];
  int t = threadIdx.x, a, b, old;
  unsigned first = __cvta_generic_to_shared(fixed), second;
  asm("{ .reg .u64 wide; cvta.to.shared.u64 wide, %1; cvt.u32.u64 %0, wide; }"
      : "=r"(second)
      : "l"(dynamic));
  asm volatile("st.shared.v2.s32 [%0], {%1, %2};" ::"r"(first + 8 * t), "r"(t), "r"(blockIdx.x)
               : "memory");
  dynamic[t] = 100 * t;
  __syncthreads();
  asm volatile("ld.shared.s32 %0, [%1];" : "=r"(a) : "r"(first + ((8 * t) ^ 0x70)) : "memory");
  asm volatile("ld.shared.s32 %0, [%1 + 4];" : "=r"(b) : "r"(first + 8 * t) : "memory");
  asm volatile("atom.shared.add.s32 %0, [%1], 5000;"
               : "=r"(old)
               : "r"(second + 4 * (31 - t))
               : "memory");
  __syncthreads();
  int *generic_again = (int *)__cvta_shared_to_generic(second + 4 * t);
  out[blockIdx.x * 32 + t] =
      a + b * 100000 + old * 2 + *generic_again + (generic_again != dynamic + t);
}

int main() {
  Buffer<int> in(noise(320, 256)), a(320), b(32 * 9);
  global_memory<<<1, 40>>>(in.p, a.p);
  std::vector<int> v = a.get();
  show("global, first two threads", std::vector<int>(v.begin(), v.begin() + 16));
  show("global", v);
  shared_memory<<<9, 32, 128>>>(b.p);
  show("shared", b.get());
}
