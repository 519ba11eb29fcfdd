// cg::reduce and scans with built-in and custom operators, on tiles and on coalesced groups.
// RUN: %check-case
#include "rows.h"

#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>

namespace cg = cooperative_groups;

__global__ void on_tiles(Row *row, const int *in) {
  auto warp = cg::tiled_partition<32>(cg::this_thread_block());
  auto four = cg::tiled_partition<4>(warp);
  int v = in[threadIdx.x] - 20;
  ROW(v);
  ROW(cg::reduce(warp, v, cg::plus<int>())), ROW(cg::reduce(four, v, cg::less<int>()));
  ROW(cg::reduce(four, v * 0.5f, cg::greater<float>())),
      ROW(cg::reduce(four, v, cg::bit_xor<int>()));
  ROW(cg::reduce(four, v * (1ll << 32), cg::plus<long long>()));
  ROW(cg::inclusive_scan(warp, v)), ROW(cg::exclusive_scan(four, v * 0.25));
  ROW(cg::inclusive_scan(warp, v, cg::greater<int>()));
  auto argmax = [](int2 a, int2 b) { return a.x > b.x || (a.x == b.x && a.y < b.y) ? a : b; };
  ROW(cg::reduce(four, make_int2(v, threadIdx.x), argmax).y);
}

// Which lanes coalesce is not promised, so only results that hold for any grouping are printed.
__global__ void on_coalesced(const int *in, int *totals, int *slots) {
  int v = in[threadIdx.x];
  if (v % 3 == 0)
    return;
  cg::coalesced_group active = cg::coalesced_threads();
  int sum = cg::reduce(active, v, cg::plus<int>()), before = cg::exclusive_scan(active, v),
      base = 0;
  if (active.thread_rank() == active.size() - 1) {
    base = atomicAdd(&totals[0], sum);
    atomicAdd(&totals[1], active.size());
    atomicAdd(&totals[2], before + v != sum);
  }
  base = active.shfl(base, active.size() - 1);
  for (int i = 0; i < v; ++i)
    atomicAdd(&slots[base + before + i], 1);
}

int main() {
  Buffer<int> in(noise(100, 50)), totals(3), slots(5000);
  Buffer<Row> rows(12);
  on_tiles<<<1, 32>>>(rows.p, in.p);
  printRows(rows, 12);
  on_coalesced<<<1, 100>>>(in.p, totals.p, slots.p);
  show("sum, threads, mismatches", totals.get());
  int once = 0;
  for (int uses : slots.get())
    once += uses == 1;
  printf("slots used exactly once: %d\n", once);
}
