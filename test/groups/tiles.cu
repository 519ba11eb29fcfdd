// Cooperative groups: ranks and collectives of static, dynamic, nested and multi-warp tiles.
// RUN: %check-case
#include "rows.h"

#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>

namespace cg = cooperative_groups;

__global__ void in_one_warp(Row *row) {
  auto warp = cg::tiled_partition<32>(cg::this_thread_block());
  auto eight = cg::tiled_partition<8>(warp);
  auto two = cg::tiled_partition<2>(eight);
  int t = threadIdx.x;
  ROW(int(eight.thread_rank())), ROW(int(eight.meta_group_rank())),
      ROW(int(eight.meta_group_size()));
  ROW(int(two.meta_group_rank())), ROW(int(two.meta_group_size())), ROW(int(two.size()));
  ROW(eight.shfl(t, 3)), ROW(eight.shfl_up(t, 2)), ROW(eight.shfl_down(t, 3)),
      ROW(two.shfl_xor(t, 1));
  ROW(eight.shfl(make_double3(0, 0, t), 7).z);
  ROW(eight.ballot(t % 3 == 0)), ROW(eight.any(t == 9)), ROW(eight.all(t != 20));
  ROW(eight.match_any(t / 3));
  ROW(t / 8 == 1 ? eight.shfl(t, 0) : -1);
  ROW(int(cg::this_thread().size()));
}

__device__ int sum_in(const cg::thread_group &group, int *cells, int v) {
  for (int half = group.size() / 2, rank = group.thread_rank(); half > 0; half /= 2) {
    cells[rank] = v;
    group.sync();
    if (rank < half)
      v += cells[rank + half];
    group.sync();
  }
  return v;
}

__global__ void in_a_block(int *by_tile, int *by_block, int *wide, int size) {
  __shared__ int cells[128];
  cg::thread_block block = cg::this_thread_block();
  int t = block.thread_rank();
  cg::thread_group tile = cg::tiled_partition(block, size);
  by_tile[t] = sum_in(tile, cells + t - tile.thread_rank(), t);
  block.sync();
  by_block[t] = sum_in(block, cells, block.thread_index().y + block.group_dim().z);
  auto two_warps = cg::tiled_partition<64>(block);
  wide[t] = cg::reduce(two_warps, t, cg::plus<int>()) * 1000 + two_warps.shfl(t, 40);
}

int main() {
  Buffer<Row> rows(20);
  in_one_warp<<<1, 32>>>(rows.p);
  printRows(rows, 32);
  Buffer<int> a(128), b(128), c(128);
  in_a_block<<<1, dim3(4, 8, 4)>>>(a.p, b.p, c.p, 16);
  show("run-time tile", a.get());
  show("block", b.get());
  show("tile of 64", c.get());
}
