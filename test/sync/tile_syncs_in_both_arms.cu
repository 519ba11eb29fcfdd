// A tile's leader and its other lanes exchange data through syncs that stand in different arms.
// RUN: %check-case
#include "case.h"
#include <cooperative_groups.h>
namespace cg = cooperative_groups;
__global__ void k(int *o, int n) {
  __shared__ int in[64], sum[8];
  int t = threadIdx.x;
  in[t] = 0;
  sum[t / 8] = 0;
  __syncthreads();
  auto tile = cg::tiled_partition<8>(cg::this_thread_block());
  if (tile.thread_rank() == 0) {
    tile.sync();
    int s = 0;
    for (int i = 1; i < n; ++i)
      s += in[t + i];
    sum[t / 8] = s;
    tile.sync();
  } else {
    in[t] = t * t;
    tile.sync();
    tile.sync();
    o[t] = sum[t / 8] - t;
  }
}
int main() {
  Buffer<int> o(64);
  k<<<1, 64>>>(o.p, 8);
  show("o", o.get());
}
