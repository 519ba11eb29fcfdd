// The host rounds upwards, flushes denormals and traps on invalid operations; kernels ignore all three and leave them set.
// RUN: %cucc %s -o %t && %on-each-engine %t | diff %S/host_rounding_mode_and_traps.expected -
#include "case.h"
#include <cfenv>
#include <chrono>
#include <xmmintrin.h>

__global__ void k(unsigned *o, float one, float tiny) {
  o += (blockIdx.x * 32 + threadIdx.x) * 6;
  o[0] = __float_as_uint(one + 0x1p-30f), o[1] = __float_as_uint(tiny * 3),
  o[2] = isnan(sqrtf(-one)) + isinf(one / (one - 1));
  o[3] = rintf(one * 2.5f), o[4] = __float_as_uint(float(int(one) + (1 << 24))),
  o[5] = int(one * 1e20f);
}
int main() {
  fesetround(FE_UPWARD), feenableexcept(FE_INVALID | FE_DIVBYZERO),
      _mm_setcsr(_mm_getcsr() | 0x8040);
  const unsigned before = _mm_getcsr() & ~63;
  Buffer<unsigned> d(6 * 32 * 64);
  const auto end = std::chrono::steady_clock::now() + std::chrono::milliseconds(250);
  k<<<64, 32>>>(d.p, 1, 0x1p-140f), show("cold", d.get());
  while (std::chrono::steady_clock::now() < end)
    k<<<64, 32>>>(d.p, 1, 0x1p-140f), d.get();
  show("hot", d.get());
  printf("kept %d %d\n", (_mm_getcsr() & ~63) == before, fegetround() == FE_UPWARD);
}
