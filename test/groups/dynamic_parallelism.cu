// Kernels launch kernels: order in a block's stream, tail launches and recursion.
// RUN: %check-case -rdc=true
#include "case.h"

__global__ void fill(int *data, int base) {
  data[blockIdx.x * blockDim.x + threadIdx.x] += base + threadIdx.x;
}
__global__ void twice(int *data) { data[threadIdx.x] *= 2; }
__global__ void total(const int *data, int *sum) { atomicAdd(sum, data[threadIdx.x]); }

__global__ void parent(int *data, int *sum) {
  int *mine = data + 40 * blockIdx.x;
  mine[threadIdx.x] = 1000; // Writes made before the launch are visible to the child.
  __syncthreads();
  if (threadIdx.x == 7) {
    fill<<<2, 20>>>(mine, 100 * blockIdx.x);
    twice<<<1, 40>>>(mine);
    total<<<1, 40, 0, cudaStreamTailLaunch>>>(mine, sum + blockIdx.x);
  }
}

__global__ void launch_per_thread(int *data) {
  int t = threadIdx.x;
  if (t % 2)
    fill<<<1, t, 0, cudaStreamFireAndForget>>>(data + t * (t - 1) / 2, 10 * t);
}

__global__ void tree(int *per_depth, int depth) {
  atomicAdd(&per_depth[depth], 1);
  if (depth < 4 && threadIdx.x < 2)
    tree<<<1, depth + 2>>>(per_depth, depth + 1);
}

int main() {
  Buffer<int> data(120), sums(3), ragged(28), depths(5);
  parent<<<3, 40>>>(data.p, sums.p);
  show("children in order", data.get());
  show("tail launch", sums.get());
  launch_per_thread<<<1, 8>>>(ragged.p);
  show("launch per thread", ragged.get());
  tree<<<1, 1>>>(depths.p, 0);
  show("threads per depth", depths.get());
}
