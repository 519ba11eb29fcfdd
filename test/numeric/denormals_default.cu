// Without flags, denormal inputs and results are kept, except by float atomicAdd in global memory.
// RUN: %check-case
#include "rows.h"

__global__ void tiny(Row *row, const float *in, float one, double small, float *global) {
  __shared__ float shared[4];
  int t = threadIdx.x;
  float x = in[t];
  ROW(x);
  ROW(x + x);
  ROW(x * (one / 2));
  ROW(x * 0x1p100f);
  ROW(x / (one * 4));
  ROW(fmaf(x, one, x));
  ROW(sqrtf(fabsf(x)));
  ROW(x == 0);
  ROW(fmaxf(x, 0x1p-148f));
  ROW(ceilf(x));
  ROW(__float2int_ru(x));
  ROW((double)x);
  ROW(ilogbf(x));
  ROW(ldexpf(one, -146 - t));
  ROW((float)(small * 0x1p900 * (t + 1)));
  ROW(small * (t + 1) / 4);
  shared[t] = 0;
  atomicAdd(&shared[t], x);
  atomicAdd(&global[t], x);
  __syncthreads();
  ROW(shared[t]);
  ROW(global[t]);
}

int main() {
  Buffer<float> in(std::vector<float>{0x1p-149f, -0x1.8p-140f, 0x1p-127f, 0x1p-126f}), sums(4);
  Buffer<Row> rows(20);
  tiny<<<1, 4>>>(rows.p, in.p, 1.0f, 0x1p-1040, sums.p);
  printRows(rows, 4);
}
