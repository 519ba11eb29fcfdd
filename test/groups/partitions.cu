// Partitions by predicate and by label, tiles of several warps, and the order of real sums.
// RUN: %check-case
#include "table.h"

#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>

namespace cg = cooperative_groups;

// clang-format off
#define ROWS(R) \
  R(odd.size()) R(odd.meta_group_rank()) R(odd.meta_group_size()) R(odd.shfl(a, 0)) \
  R(odd.shfl_down(a, 2)) R(odd.shfl_up(A, 1)) R(odd.ballot(b & 1)) R(odd.match_any(b % 3)) \
  R(labelled.thread_rank()) R(labelled.meta_group_rank()) R(labelled.meta_group_size()) \
  R(cg::reduce(labelled, a, cg::bit_xor<unsigned>())) R(cg::exclusive_scan(labelled, A)) \
  R(cg::tiled_partition(odd, 4).size()) R(cg::tiled_partition(odd, 4).meta_group_rank()) \
  R(cg::reduce(warp, real, cg::plus<float>())) R(cg::reduce(eight, real, cg::plus<float>())) \
  R(cg::reduce(odd, real, cg::plus<float>())) R(cg::inclusive_scan(warp, real)) \
  R(cg::exclusive_scan(eight, int(a), cg::less<int>())) \
  R(cg::reduce(wide, real, cg::plus<float>())) R(cg::inclusive_scan(wide, a)) \
  R(cg::exclusive_scan(wide, A)) R(wide.any(a == 31)) R(wide.shfl(X, 77)) \
  R(cg::tiled_partition<32>(wide).meta_group_size()) R(cg::this_grid().thread_rank()) \
  R(cg::this_grid().is_valid()) R(cg::invoke_one_broadcast(eight, [] { return 5; }))
// clang-format on

__global__ void evaluate(const Inputs *inputs, U64 *result) {
  TABLE_INPUTS;
  auto wide = cg::tiled_partition<128>(cg::this_thread_block());
  auto warp = cg::tiled_partition<32>(cg::this_thread_block());
  auto eight = cg::tiled_partition<8>(warp);
  cg::coalesced_group odd = cg::binary_partition(warp, i < 32 || a & 1);
  cg::coalesced_group labelled = cg::labeled_partition(warp, b % 5);
  float real = float(a);
  ROWS(TABLE_RESULT)
}

int main(int argc, char **) { runTable({ROWS(TABLE_LABEL)}, argc > 1, evaluate); }
