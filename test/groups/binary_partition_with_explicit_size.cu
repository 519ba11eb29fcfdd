// The partition functions for tiles are templates on the tile's size, which a caller may spell out.
// RUN: %cucc %s -o %t && %t | diff - %S/binary_partition_with_explicit_size.expected
#include <cooperative_groups.h>
#include <cstdio>
namespace cg = cooperative_groups;

__global__ void split() {
  auto tile = cg::tiled_partition<8>(cg::this_thread_block());
  auto two_way = cg::binary_partition<8>(tile, tile.thread_rank() < 3);
  if (threadIdx.x == 0)
    printf("%d\n", (int)two_way.size());
}

int main() {
  split<<<1, 8>>>();
  cudaDeviceSynchronize();
}
