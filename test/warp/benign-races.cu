// Races that a GPU always wins. But for the last, the results are an H200's.
// RUN: %cucc %s -o %t && %on-each-engine %t | FileCheck %s
//
// The compiler reports each repair, and a shuffled schedule does without them.
// RUN: %cucc -c -Xptxas -v %s -o %t.o 2>&1 | FileCheck %s --check-prefix=REPORT
// RUN: env CUCC_SCHEDULE=shuffle %t | FileCheck %s --check-prefix=SHUFFLED
// REPORT-DAG: sum_twice{{.*}}: race repair: all warps read a shared value
// REPORT-DAG: permute_structs{{.*}}: race repair: lanes that may share memory
// SHUFFLED: each warp:
// SHUFFLED-NOT: hash=a8264fc5
// SHUFFLED: permute:
// SHUFFLED-NOT: 587 3277 498 66 292 1433 5051 3192 4030 886 8001 195 2111 4011 489 1825 4478
#include "case.h"

__device__ int warpSum(int x) {
  for (int flip = 16; flip; flip /= 2)
    x += __shfl_xor_sync(~0u, x, flip);
  return x;
}

// Neither sum has a barrier between its last read and the next call's first write.
__device__ int sumByFirstWarp(int x) {
  __shared__ int parts[32];
  x = warpSum(x);
  if (threadIdx.x % 32 == 0)
    parts[threadIdx.x / 32] = x;
  __syncthreads();
  if (threadIdx.x < 32) {
    x = warpSum(threadIdx.x < blockDim.x / 32 ? parts[threadIdx.x] : 0);
    if (threadIdx.x == 0)
      parts[0] = x;
  }
  __syncthreads();
  return parts[0];
}

__device__ int sumByEachWarp(int x) {
  __shared__ int parts[32];
  const unsigned lane = threadIdx.x % 32;
  x = warpSum(x);
  if (lane == 0)
    parts[threadIdx.x / 32] = x;
  __syncthreads();
  return warpSum(lane < blockDim.x / 32 ? parts[lane] : 0);
}

template <int (*Sum)(int)> __global__ void sum_twice(const int *in, int *out) {
  const int first = Sum(in[threadIdx.x]);
  out[threadIdx.x] = Sum(in[first % 128] ^ threadIdx.x) + first;
}

__global__ void permute_structs(const int *in, int *out) {
  __shared__ int3 s[32];
  __shared__ int places[32];
  const int t = threadIdx.x;
  s[t] = {in[t], in[t + 32], in[t + 64]};
  places[t] = (t * 5 + 3) % 32;
  __syncthreads();
  s[places[t]] = s[t];
  __syncthreads();
  out[t] = s[t].x + s[t].y * s[t].z;
}

// The last lane writes the word that the first then clears a flag in.
__global__ void write_then_unlock(const int *in, int *node) {
  node[31 - threadIdx.x] = in[threadIdx.x] | 256;
  __threadfence();
  if (threadIdx.x == 0)
    atomicAnd(node, 255);
}

// The first lane is the first to leave the loop.
__global__ void fill_then_use(int *table, int count) {
  for (int i = threadIdx.x; i < count; i += 32)
    table[i] = 1;
  const int before = atomicAdd(&table[count - 1 - threadIdx.x], 1);
  if (__activemask() && before != 1)
    table[count] = -1;
}

int main() {
  Buffer<int> in(noise(128, 100)), out(128), few(32);
  sum_twice<sumByFirstWarp><<<1, 128>>>(in.p, out.p);
  // CHECK: first warp: 13960 {{.*}} hash=a8264fc5
  show("first warp", out.get());
  sum_twice<sumByEachWarp><<<1, 128>>>(in.p, out.p);
  // CHECK: each warp: 13960 {{.*}} hash=a8264fc5
  show("each warp", out.get());
  permute_structs<<<1, 32>>>(in.p, few.p);
  // CHECK: permute: 587 3277 498 66 292 1433 5051 3192 4030 886 8001 195 2111 4011 489 1825 4478
  show("permute", few.get());
  write_then_unlock<<<1, 32>>>(in.p, few.p);
  // CHECK: unlock: 25 309 352
  show("unlock", few.get());
  Buffer<int> table(41);
  fill_then_use<<<1, 32>>>(table.p, 40);
  // CHECK: table: 1 1 1 1 1 1 ... 2 2 0
  show("table", table.get());
}
