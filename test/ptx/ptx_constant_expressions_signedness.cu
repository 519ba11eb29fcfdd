// Division, shifts and comparisons in PTX constants follow the signedness of their operands.
// RUN: %check-case
#include "case.h"

#define ONE(text) asm("mov.b64 %0, " text ";" : "=l"(*o++))
__global__ void k(long long *o) {
  ONE("-8 >> 1");
  ONE("-8U >> 60");
  ONE("0xffffffffffffffff / 3");
  ONE("-9 / 2");
  ONE("-9 / 2U");
  ONE("(.u64)-1 >> 63");
  ONE("(.s64)0xffffffffffffffff >> 63");
  ONE("-1 < 1");
  ONE("-1 < 1U");
  ONE("~0 >> 62");
  ONE("!5 + (3 && 0) + (2 || 0)");
  ONE("010 + 0b11 * WARP_SZ");
  ONE("(1 << 63) >> 62");
  ONE("-7 %% 4");
}
int main() {
  Buffer<long long> d(14);
  k<<<1, 1>>>(d.p);
  show("values", d.get());
}
