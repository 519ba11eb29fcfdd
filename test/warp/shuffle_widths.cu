// The four shuffles at every width, with source lanes and deltas that leave the segment.
// RUN: %check-core-case
#include "rows.h"

constexpr unsigned kAll = 0xffffffff;

template <int Width> __global__ void constant_width(Row *row) {
  int lane = threadIdx.x;
  ROW(__shfl_sync(kAll, lane, 5, Width));
  ROW(__shfl_sync(kAll, lane, lane - 3, Width));
  ROW(__shfl_up_sync(kAll, lane, 3, Width));
  ROW(__shfl_down_sync(kAll, lane, 3, Width));
  ROW(__shfl_xor_sync(kAll, lane, 1, Width));
  // A lane may read from an earlier segment, but not from a later one.
  ROW(__shfl_xor_sync(kAll, lane, 9, Width));
}

__global__ void variable_operands(Row *row, int width) {
  int lane = threadIdx.x;
  ROW(__shfl_sync(kAll, lane, lane * 7 + 40));
  ROW(__shfl_sync(kAll, lane, -1, width));
  ROW(__shfl_up_sync(kAll, lane, 0));
  ROW(__shfl_up_sync(kAll, lane, 31));
  ROW(__shfl_up_sync(kAll, lane, lane % 4, width));
  ROW(__shfl_down_sync(kAll, lane, lane / 2));
  ROW(__shfl_down_sync(kAll, lane, width, width));
  ROW(__shfl_xor_sync(kAll, lane, lane % 3, width));
}

template <int Width> void run() {
  Buffer<Row> rows(6);
  constant_width<Width><<<1, 32>>>(rows.p);
  printf("Width = %d\n", Width);
  printRows(rows, 32);
}

int main() {
  run<32>(), run<16>(), run<8>(), run<4>(), run<2>();
  Buffer<Row> rows(8);
  variable_operands<<<1, 32>>>(rows.p, 8);
  printf("width = 8 at run time\n");
  printRows(rows, 32);
}
