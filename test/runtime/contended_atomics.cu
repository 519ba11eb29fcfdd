// No update is lost when a kernel's atomics are plain for a while, and other streams use the same words.
// RUN: %cucc %s -o %t
// RUN: env CUCC_THREADS=2 %on-each-engine %t | FileCheck %s --match-full-lines
// CHECK: 3072000 3072000 3072000
// CHECK: 0 stores lost
#include "case.h"

#include <atomic>
#include <thread>

constexpr int kBins = 37, kBlocks = 40, kThreads = 256, kLaunches = 100;

__global__ void count(unsigned *bins, float *sums, unsigned long long *total) {
  const unsigned bin = (threadIdx.x * 5 + blockIdx.x) % kBins;
  atomicAdd(&bins[bin], 1);
  atomicAdd(&sums[bin], 1.0F);
  if (threadIdx.x % 8)
    return;
  for (unsigned long long seen = 0, expected = 1; seen != expected;) {
    expected = seen;
    seen = atomicCAS(total, expected, expected + 8);
  }
}

// A plain form of these updates would also rewrite the last byte, which the next kernel owns.
__global__ void flipFirstBit(unsigned *word, const int *zeros, unsigned *seen) {
  for (int i = 0; i < 64; ++i)
    seen[threadIdx.x] += atomicXor(word + zeros[(threadIdx.x + i) % 64], 1);
}

__global__ void advanceLastByte(unsigned char *word, unsigned char last, int *lost) {
  *lost += word[3] != last;
  word[3] = last + 1;
}

static int countLostStores() {
  Buffer<unsigned> word(1), seen(kThreads);
  Buffer<int> zeros(64), lost(1);
  std::atomic<bool> isOver = false;
  std::thread other([&] {
    while (!isOver) {
      flipFirstBit<<<1, kThreads, 0, cudaStreamPerThread>>>(word.p, zeros.p, seen.p);
      check(cudaStreamSynchronize(cudaStreamPerThread));
    }
  });
  for (int launch = 0; launch < 20000; ++launch) {
    advanceLastByte<<<1, 1, 0, cudaStreamPerThread>>>((unsigned char *)word.p, launch, lost.p);
    check(cudaStreamSynchronize(cudaStreamPerThread));
  }
  isOver = true;
  other.join();
  return lost.get()[0];
}

int main() {
  Buffer<unsigned> bins(kBins);
  Buffer<float> sums(kBins);
  Buffer<unsigned long long> total(1);
  const auto launchAll = [&] {
    for (int launch = 0; launch < kLaunches; ++launch) {
      count<<<kBlocks, kThreads, 0, cudaStreamPerThread>>>(bins.p, sums.p, total.p);
      check(cudaStreamSynchronize(cudaStreamPerThread));
    }
  };
  launchAll();
  std::thread other(launchAll);
  launchAll();
  other.join();
  unsigned counted = 0, summed = 0;
  for (int bin = 0; bin < kBins; ++bin) {
    counted += bins.get()[bin];
    summed += sums.get()[bin];
  }
  printf("%u %u %llu\n", counted, summed, total.get()[0]);
  printf("%d stores lost\n", countLostStores());
}
