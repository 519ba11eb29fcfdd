// Ballot, any, all, uni, match and the integer reductions, with full and partial masks.
// RUN: %check-core-case
#include "rows.h"

constexpr unsigned kAll = 0xffffffff;

__global__ void collectives(Row *row) {
  int lane = threadIdx.x, same;
  unsigned mine = 0x11111111u << lane % 4; // Four interleaved groups.
  ROW(__ballot_sync(kAll, lane % 3 == 0));
  ROW(__ballot_sync(kAll, lane * 256));
  ROW(__ballot_sync(mine, lane < 18) & mine);
  ROW(__any_sync(kAll, lane == 31) != 0);
  ROW(__any_sync(mine, lane == 30) != 0);
  ROW(__all_sync(kAll, lane + 2) != 0);
  ROW(__all_sync(mine, lane != 29) != 0);
  ROW(__uni_sync(kAll, 0) != 0);
  ROW(__uni_sync(mine, lane % 2 || lane == 4) != 0);
  ROW(__match_any_sync(kAll, lane % 3));
  ROW(__match_any_sync(mine, lane / 16));
  ROW(__match_any_sync(kAll, (long long)(lane % 2) << 40));
  ROW(__match_any_sync(kAll, lane % 2 ? 0.0f : -0.0f)); // Compares bits, not values.
  ROW(__match_any_sync(kAll, lane < 3 ? nan("") : 1.0));
  ROW(__match_all_sync(kAll, 7, &same));
  ROW(same != 0);
  ROW(__match_all_sync(mine, lane == 9, &same));
  ROW(same != 0);
  ROW(__reduce_add_sync(kAll, lane - 20));
  ROW(__reduce_add_sync(mine, 0x30000000u + lane));
  ROW(__reduce_min_sync(mine, 5 - lane));
  ROW(__reduce_min_sync(mine, 5u - lane));
  ROW(__reduce_max_sync(mine, 5 - lane));
  ROW(__reduce_max_sync(mine, 5u - lane));
  ROW(__reduce_and_sync(mine, ~(1u << lane)));
  ROW(__reduce_or_sync(mine, 1u << lane / 2));
  ROW(__reduce_xor_sync(mine, 37u * lane));
  ROW(lane < 5 ? __reduce_add_sync(0x1f, lane) : -1);
  ROW(lane > 2 ? __ballot_sync(~7u, 1) : 0);
}

int main() {
  Buffer<Row> rows(32);
  collectives<<<1, 32>>>(rows.p);
  printRows(rows, 8);
}
