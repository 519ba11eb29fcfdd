// SIMD code takes over a long block from fibers, unless that would repeat an effect.
// RUN: %cucc %s -o %t
// RUN: env CUCC_THREADS=2 CUCC_PROFILE=1 CUCC_CACHE_DIR= %t 2>&1 | FileCheck %s --match-full-lines
// CHECK-DAG: wrong: 0
// CHECK-DAG: {{.*}} fibers+simd outOfPlace({{.*}}: a block was finished in SIMD code
// CHECK-DAG: {{.*}} fibers+simd inPlace({{.*}}: a block was finished in SIMD code
// CHECK-DAG: {{.*}} fibers+simd inPlaceByWarps({{.*}}: a block was finished in SIMD code
// CHECK-DAG: {{.*}} fibers+simd updateAtEnd({{.*}}: a block was restarted in SIMD code
// CHECK-DAG: {{.*}} fibers+simd acrossAllocations({{.*}}: a block was finished in SIMD code
// CHECK-DAG: {{.*}} kernel simd countSteps({{.*}}, block 64{{(: specialised)?}}
// CHECK-DAG: {{.*}} kernel fibers countSteps({{.*}}, block 32: too short to be worth compiling
// CHECK-DAG: {{.*}} kernel simd updateFirst({{.*}}, block 64{{(: specialised)?}}
#include "case.h"

__host__ __device__ unsigned next(unsigned bits) { return (bits ^ bits >> 7) * 2654435761U + 1; }
__host__ __device__ unsigned walk(int steps, unsigned bits) {
  while (steps-- > 0)
    bits = next(bits);
  return bits;
}
__device__ int self() { return (blockIdx.x * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x; }

// These kernels read their lengths from memory, so only running them shows that they are long.
__global__ void outOfPlace(const int *steps, unsigned *cells) {
  cells[self()] = walk(*steps, self() % 2);
}

__global__ void inPlace(const int *steps, unsigned *cells) {
  cells[self()] += walk(*steps, self() % 2);
}

__global__ void inPlaceByWarps(const int *steps, unsigned *cells) {
  cells[self()] += 1;
  cells[self()] += __shfl_xor_sync(~0U, walk(*steps, self() % 2), 2) - 1;
}

__global__ void updateAtEnd(const int *steps, unsigned *cells) {
  unsigned bits = self() % 2;
  for (int left = *steps; left > 0; --left) {
    bits = next(bits);
    __syncthreads();
  }
  cells[self()] += bits;
}

// This one updates in place, although it reads through one pointer and writes through another.
__global__ void acrossAllocations(const int *steps, const unsigned *in, ptrdiff_t distance,
                                  unsigned *cells) {
  cells[self()] = in[distance + self()] + walk(*steps, self() % 2);
}

// This one cannot be taken over, so it is compiled beforehand if its argument is large.
__global__ void countSteps(int steps, unsigned *cells) {
  for (int step = 0; step < steps; ++step) {
    cells[self()] += 1;
    __syncthreads();
  }
}

// The same holds if the update comes before the loop.
__global__ void updateFirst(int steps, unsigned *cells) {
  unsigned bits = cells[self()]++ + self() % 2;
  for (int step = 0; step < steps; ++step) {
    bits = next(bits);
    __syncthreads();
  }
  cells[self()] += bits - 1;
}

static int wrong;

template <class Launch>
static void expect(int threads, unsigned even, unsigned odd, Launch launch) {
  Buffer<unsigned> cells(threads);
  check(cudaMemset(cells.p, 0, threads * sizeof(unsigned)));
  launch(cells.p);
  const std::vector<unsigned> host = cells.get();
  for (int i = 0; i < threads; ++i)
    wrong += host[i] != (i % 2 ? odd : even);
}

int main() {
  constexpr int kLong = 3'000'000;
  Buffer<int> steps(1);
  Buffer<unsigned> other(1);
  check(cudaMemcpy(steps.p, &kLong, sizeof kLong, cudaMemcpyHostToDevice));
  const unsigned even = walk(kLong, 0), odd = walk(kLong, 1);
  expect(512, even, odd, [&](unsigned *cells) { outOfPlace<<<2, 256>>>(steps.p, cells); });
  expect(600, even, odd, [&](unsigned *cells) { inPlace<<<2, dim3(30, 10)>>>(steps.p, cells); });
  expect(512, even, odd, [&](unsigned *cells) { inPlaceByWarps<<<1, 512>>>(steps.p, cells); });
  expect(128, even, odd, [&](unsigned *cells) { updateAtEnd<<<2, 64>>>(steps.p, cells); });
  expect(512, even, odd, [&](unsigned *cells) {
    acrossAllocations<<<2, 256>>>(steps.p, other.p, cells - other.p, cells);
  });
  expect(128, kLong, kLong, [&](unsigned *cells) { countSteps<<<2, 64>>>(kLong, cells); });
  expect(128, even, odd, [&](unsigned *cells) { updateFirst<<<2, 64>>>(kLong, cells); });
  expect(64, 10, 10, [&](unsigned *cells) { countSteps<<<2, 32>>>(10, cells); });
  printf("wrong: %d\n", wrong);
}
