// Blocks that fit at once may wait for each other, and so may kernels in different streams.
// RUN: %check-case --default-stream per-thread
// RUN: env CUCC_THREADS=1 %t | diff - %S/forward_progress.expected
// RUN: env CUCC_THREADS=5 %t | diff - %S/forward_progress.expected
#include "case.h"

#include <thread>

// Every block must be resident for any to pass.
__global__ void meet(unsigned *arrived, int *kept) {
  __shared__ int mine;
  if (threadIdx.x == 0) {
    mine = blockIdx.x;
    atomicAdd(arrived, 1);
    while (atomicAdd(arrived, 0) < gridDim.x) {
    }
  }
  __syncthreads();
  if (threadIdx.x == 1 && mine == blockIdx.x)
    atomicAdd(kept, 1);
}

// The first block outlasts many more than fit at once.
__global__ void wait_for_rest(unsigned *ended) {
  atomicAdd(ended, 1);
  while (blockIdx.x == 0 && atomicAdd(ended, 0) < gridDim.x) {
  }
}

__global__ void take_turn(int *turn, int mine) {
  while (atomicAdd(turn, 0) != mine) {
  }
  atomicAdd(turn, 1);
}

int main() {
  int processors, each;
  cudaDeviceGetAttribute(&processors, cudaDevAttrMultiProcessorCount, 0);
  for (int threads : {64, 1024}) {
    Buffer<unsigned> arrived(1);
    Buffer<int> kept(1);
    cudaOccupancyMaxActiveBlocksPerMultiprocessor(&each, meet, threads, 0);
    meet<<<processors * each, threads>>>(arrived.p, kept.p);
    printf("blocks of %d all met: %d\n", threads, kept.get()[0] == processors * each);
  }

  Buffer<unsigned> ended(1);
  wait_for_rest<<<100000, 1>>>(ended.p);
  check(cudaDeviceSynchronize());

  // The first kernel to be launched is the last that can end. Each thread has its own stream.
  Buffer<int> turn(1);
  take_turn<<<1, 1>>>(turn.p, 0);
  cudaDeviceSynchronize();
  std::vector<std::thread> threads;
  for (int mine = 6; mine > 0; --mine)
    threads.emplace_back([&turn, mine] {
      take_turn<<<1, 1>>>(turn.p, mine);
      cudaStreamSynchronize(nullptr);
    });
  for (std::thread &thread : threads)
    thread.join();
  show("turns taken", turn.get());
}
