// Asynchronous copies to shared memory through cooperative groups, cuda::barrier and pipelines.
// RUN: %check-case
#include "case.h"

#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cuda/barrier>
#include <cuda_pipeline.h>

#pragma nv_diag_suppress static_var_with_dynamic_init
namespace cg = cooperative_groups;

__global__ void odd_sizes(const int *in, int *out) {
  __shared__ char bytes[203];
  auto block = cg::this_thread_block();
  cg::memcpy_async(block, bytes, reinterpret_cast<const char *>(in) + 1, sizeof bytes);
  cg::wait(block);
  for (int i = threadIdx.x; i < 203; i += 64)
    out[threadIdx.x] += bytes[202 - i];
}

__global__ void double_buffered(const int *in, int *out) {
  __shared__ __align__(16) int s[2][2][96];
  auto warp = cg::tiled_partition<32>(cg::this_thread_block());
  int w = warp.meta_group_rank(), sum = 0;
  for (int i = 0; i <= 4; ++i) {
    if (i < 4)
      cg::memcpy_async(warp, s[w][i % 2], in + (2 * i + w) * 96, sizeof s[0][0]);
    if (i == 0)
      continue;
    if (i < 4)
      cg::wait_prior<1>(warp);
    else
      cg::wait(warp);
    sum = sum * 3 + s[w][(i - 1) % 2][95 - 3 * warp.thread_rank()];
    warp.sync();
  }
  out[threadIdx.x] = sum;
}

__global__ void with_barrier(const int *in, int *out) {
  __shared__ int s[64];
  __shared__ cuda::barrier<cuda::thread_scope_block> barrier;
  auto block = cg::this_thread_block();
  if (threadIdx.x == 0)
    init(&barrier, block.size());
  block.sync();
  for (int i = 0; i < 3; ++i) {
    cuda::memcpy_async(block, s, in + 64 * i, sizeof s, barrier);
    barrier.arrive_and_wait();
    out[threadIdx.x] += s[63 - threadIdx.x] * (i + 1);
    barrier.wait(barrier.arrive());
  }
}

__global__ void primitives(const int *in, int *out) {
  __shared__ int4 s[64];
  __pipeline_memcpy_async(&s[threadIdx.x], in + 4 * threadIdx.x, 16, 4); // The last 4 are zero.
  __pipeline_commit();
  __pipeline_wait_prior(0);
  __syncthreads();
  out[threadIdx.x] = s[63 - threadIdx.x].z + 1000 * s[threadIdx.x].w;
}

int main() {
  Buffer<int> in(noise(768, 1000)), a(64), b(64), c(64), d(64);
  odd_sizes<<<1, 64>>>(in.p, a.p);
  show("odd size and alignment", a.get());
  double_buffered<<<1, 64>>>(in.p, b.p);
  show("double buffered", b.get());
  with_barrier<<<1, 64>>>(in.p, c.p);
  show("cuda::barrier", c.get());
  primitives<<<1, 64>>>(in.p, d.p);
  show("pipeline primitives", d.get());
}
