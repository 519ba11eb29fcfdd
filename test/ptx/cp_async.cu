// cp.async: 4, 8 and 16 bytes, zero fill past the source size, and a three-stage pipeline.
// RUN: %check-case
#include "case.h"

__device__ unsigned shared_address(const void *p) { return __cvta_generic_to_shared(p); }

template <int Bytes> __global__ void copy(const int *in, int *out) {
  __shared__ __align__(16) int s[8 * Bytes / 4];
  int at = threadIdx.x * Bytes / 4;
  asm volatile("cp.async.ca.shared.global [%0], [%1], %2;" ::"r"(shared_address(s + at)),
               "l"(in + at), "n"(Bytes)
               : "memory");
  asm volatile("cp.async.wait_all;" ::: "memory");
  __syncthreads();
  out[threadIdx.x] = s[(7 - threadIdx.x) * Bytes / 4 + Bytes / 4 - 1];
}

__global__ void zero_fill(const int *in, int *out) {
  __shared__ __align__(16) int s[20];
  int at = threadIdx.x * 4;
  for (int i = 0; i < 4; ++i)
    s[at + i] = -1;
  __syncthreads();
  asm volatile(
      "cp.async.cg.shared.global.L2::128B [%0], [%1], 16, %2;" ::"r"(shared_address(s + at)),
      "l"(in + at), "r"(at)
      : "memory");
  asm volatile("cp.async.commit_group;\n cp.async.wait_group 0;" ::: "memory");
  for (int i = 0; i < 4; ++i)
    out[at + i] = s[at + i];
}

__global__ void pipeline(const int *in, int *out, int tiles) {
  __shared__ __align__(16) int s[3][256];
  int t = threadIdx.x, sum = 0;
  for (int i = -2; i < tiles; ++i) {
    asm volatile(
        "{ .reg .pred p; setp.ne.b32 p, %2, 0; @p cp.async.cg.shared.global [%0], [%1], 16; }" ::
            "r"(shared_address(&s[(i + 2) % 3][4 * t])),
        "l"(in + (i + 2) * 256 + 4 * t), "r"(int(i + 2 < tiles))
        : "memory");
    asm volatile("cp.async.commit_group;" ::: "memory"); // Empty groups count too.
    if (i < 0)
      continue;
    asm volatile("cp.async.wait_group %0;" ::"n"(2) : "memory");
    __syncthreads();
    sum = (sum * 5 + s[i % 3][255 - t] + s[i % 3][t]) % 10007;
    __syncthreads();
  }
  out[t] = sum;
}

int main() {
  Buffer<int> in(noise(7 * 256, 1000)), a(8), b(20), c(64);
  copy<4><<<1, 8>>>(in.p, a.p);
  show("4 bytes", a.get());
  copy<8><<<1, 8>>>(in.p, a.p);
  show("8 bytes", a.get());
  copy<16><<<1, 8>>>(in.p, a.p);
  show("16 bytes", a.get());
  zero_fill<<<1, 5>>>(in.p, b.p);
  show("zero fill", b.get());
  pipeline<<<1, 64>>>(in.p, c.p, 7);
  show("pipeline", c.get());
}
