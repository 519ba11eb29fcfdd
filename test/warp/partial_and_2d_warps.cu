// Warps are cut from the linear thread index, in 2D and 3D blocks too; the last may be partial.
// RUN: %check-core-case
#include "case.h"

__global__ void inspect(int *leaders, int *sizes, int *sums, int *votes) {
  int n = blockDim.x * blockDim.y * blockDim.z;
  int t = (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
  int lane = t % 32, live = min(32, n - (t - lane));
  int i = blockIdx.x * n + t;
  // Real code passes the full mask even when the last warp has fewer than 32 threads.
  leaders[i] = __shfl_sync(0xffffffff, threadIdx.z * 10000 + threadIdx.y * 100 + threadIdx.x, 0);
  sizes[i] = __popc(__ballot_sync(0xffffffff, 1));
  int sum = t;
  for (int step = 16; step > 0; step /= 2) {
    int other = __shfl_down_sync(0xffffffff, sum, step);
    if (lane + step < live)
      sum += other; // A missing lane's value is undefined.
  }
  sums[i] = sum;
  votes[i] = (__all_sync(0xffffffff, t < n) ? 100 : 0) +
             __popc(__ballot_sync(0xffffffff, threadIdx.y % 2));
}

// Lanes that have exited do not hold up the others and vote zero.
__global__ void after_exit(int *out) {
  if (threadIdx.x % 32 >= 21)
    return;
  __syncwarp();
  out[threadIdx.x] =
      __popc(__ballot_sync(0xffffffff, 1)) * 100 + __shfl_sync(0xffffffff, threadIdx.x, 20);
}

int main() {
  for (dim3 b :
       {dim3(1), dim3(33), dim3(63), dim3(16, 4), dim3(5, 9), dim3(48, 2), dim3(7, 5, 3)}) {
    size_t n = 2 * b.x * b.y * b.z;
    Buffer<int> leaders(n), sizes(n), sums(n), votes(n);
    inspect<<<2, b>>>(leaders.p, sizes.p, sums.p, votes.p);
    printf("block %ux%ux%u\n", b.x, b.y, b.z);
    show("  lane 0", leaders.get());
    show("  sizes", sizes.get());
    show("  sums", sums.get());
    show("  votes", votes.get());
  }
  Buffer<int> out(64);
  after_exit<<<1, 64>>>(out.p);
  show("after exit", out.get());
}
