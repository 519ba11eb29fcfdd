// Shuffles of 64-bit, floating and half values, and under partial masks in divergent code.
// RUN: %check-core-case
#include "rows.h"

#include <cuda_fp16.h>

constexpr unsigned kAll = 0xffffffff;

__global__ void types(Row *row) {
  int lane = threadIdx.x;
  ROW(__shfl_xor_sync(kAll, (unsigned long long)lane << 40 | lane, 3));
  ROW(__shfl_down_sync(kAll, -(1ll << 33) * lane - 1, 2, 4));
  ROW(__shfl_up_sync(kAll, lane * -0.25f, 1));
  ROW(__shfl_sync(kAll, 1.0 + lane * 0x1p-52, 31 - lane));
  ROW(__shfl_sync(kAll, (signed char)(-lane), lane + 1));
  ROW(__half2float(__shfl_xor_sync(kAll, __float2half(lane + 0.5f), 16)));
  ROW(__high2float(__shfl_down_sync(kAll, __floats2half2_rn(0, lane), 1)));
  ROW(__float_as_uint(__shfl_xor_sync(kAll, __uint_as_float(0x7f800001 + lane), 1)));
}

__global__ void masks(int *out) {
  int lane = threadIdx.x, v = lane * 10;
  if (lane < 20)
    out[lane] = __shfl_sync(0xfffff, v, 19 - lane);
  if (lane % 2)
    out[32 + lane] = __shfl_xor_sync(0xaaaaaaaa, v, 2);
  else
    out[32 + lane] = -__shfl_sync(0x55555555, v, 30);
  // Four groups pass four different masks to the same instruction.
  unsigned group = 0xffu << (lane & 24);
  int sum = lane;
  for (int step = 4; step > 0; step /= 2)
    sum += __shfl_xor_sync(group, sum, step);
  out[64 + lane] = sum;
  // The groups make different numbers of trips.
  for (int i = 0; i <= lane / 8; ++i)
    v = __shfl_sync(group, v, lane + 1, 8);
  out[96 + lane] = v;
}

int main() {
  Buffer<Row> rows(8);
  types<<<1, 32>>>(rows.p);
  printRows(rows, 8);
  Buffer<int> out(128);
  masks<<<1, 32>>>(out.p);
  std::vector<int> v = out.get();
  const char *labels[] = {"low 20 lanes", "odd and even", "mask per group", "trips per group"};
  for (int i = 0; i < 4; ++i)
    show(labels[i], std::vector<int>(&v[32 * i], &v[32 * i] + 32));
}
