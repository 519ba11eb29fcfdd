// __syncthreads_count, _and and _or: block-wide results, back to back and as a loop condition.
// RUN: %check-core-case
#include "case.h"

__global__ void votes(int *out, int *disagreements) {
  __shared__ int first[9];
  int n = blockDim.x * blockDim.y * blockDim.z;
  int t = (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
  int r[9];
  r[0] = __syncthreads_count(1);
  r[1] = __syncthreads_count(t % 3 == 0);
  r[2] = __syncthreads_count(t * 256); // Any non-zero predicate counts as one.
  r[3] = __syncthreads_count(0);
  r[4] = __syncthreads_and(t + 2) != 0;
  r[5] = __syncthreads_and(t != n - 1) != 0;
  r[6] = __syncthreads_or(t == n - 1) != 0;
  r[7] = __syncthreads_or(0) != 0;
  r[8] = __syncthreads_count(t < __syncthreads_count(t & 1));
  if (t == 0)
    for (int i = 0; i < 9; ++i)
      out[i] = first[i] = r[i];
  __syncthreads();
  for (int i = 0; i < 9; ++i)
    if (r[i] != first[i])
      atomicAdd(disagreements, 1);
}

// The voting barrier also orders shared memory.
__global__ void spread_maximum(const int *in, int *out) {
  __shared__ int s[90];
  int t = threadIdx.x, rounds = 0;
  bool changed;
  s[t] = in[t];
  __syncthreads();
  do {
    int best = max(s[t], max(s[max(t - 1, 0)], s[min(t + 1, 89)]));
    changed = best != s[t];
    out[t] += __syncthreads_count(changed);
    s[t] = best;
  } while (__syncthreads_or(changed) && ++rounds < 200);
  out[t] += 10000 * rounds + s[t];
}

int main() {
  for (dim3 block : {dim3(1), dim3(31), dim3(33), dim3(7, 5, 3), dim3(1024)}) {
    Buffer<int> out(9), disagreements(1);
    votes<<<1, block>>>(out.p, disagreements.p);
    printf("block %ux%ux%u, %d disagreements, ", block.x, block.y, block.z, disagreements.get()[0]);
    show("results", out.get());
  }
  Buffer<int> in(noise(90, 500)), out(90);
  spread_maximum<<<1, 90>>>(in.p, out.p);
  show("loop until stable", out.get());
}
