// Row sums with cooperative groups.
#include "row_sums.h"

#ifdef __CUDACC__
#include <cooperative_groups/reduce.h>
namespace cg = cooperative_groups;

__global__ void sumRows(const float *matrix, float *sums) {
  __shared__ float ofWarp[kThreads / 32];
  cg::thread_block block = cg::this_thread_block();
  auto warp = cg::tiled_partition<32>(block);
  float sum = cg::reduce(warp, sumOfOwnColumns(matrix), cg::plus<float>());
  if (warp.thread_rank() == 0)
    ofWarp[warp.meta_group_rank()] = sum;
  block.sync();
  if (warp.meta_group_rank() > 0)
    return;
  sum = warp.thread_rank() < warp.meta_group_size() ? ofWarp[warp.thread_rank()] : 0;
  sum = cg::reduce(warp, sum, cg::plus<float>());
  if (warp.thread_rank() == 0)
    sums[blockIdx.x] = sum;
}
#endif

void bench::workload(Run &run) { measureRowSums(run); }
