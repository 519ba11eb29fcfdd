// The thread hierarchy: the built-in variables, barriers and fences.
#ifndef CUCC_DEVICE_THREADS_H
#define CUCC_DEVICE_THREADS_H

#include "../api/vector_types.h"
#include "base.h"

#ifdef __CUDACC__
extern "C" {
extern const CUCC_ON_DEVICE uint3 threadIdx, blockIdx;
extern const CUCC_ON_DEVICE dim3 blockDim, gridDim;
}
#endif
constexpr int warpSize = 32;

namespace cucc {

CUCC_DEVICE unsigned threadRank() {
  return threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z);
}
CUCC_DEVICE unsigned blockSize() { return blockDim.x * blockDim.y * blockDim.z; }
CUCC_DEVICE uint64_t blockRank() {
  return blockIdx.x + gridDim.x * (blockIdx.y + uint64_t(gridDim.y) * blockIdx.z);
}
CUCC_DEVICE unsigned lane() { return threadRank() % 32; }
CUCC_DEVICE unsigned lanesBelow() { return (1u << lane()) - 1; }

} // namespace cucc

// In CUDA mode, Clang has __syncthreads as a builtin.
#ifndef __CUDACC__
inline void __syncthreads() { __cucc_sync_block(); }
#endif
CUCC_DEVICE int __syncthreads_count(int predicate) {
  return int(__cucc_sync_block_count(predicate != 0));
}
CUCC_DEVICE int __syncthreads_and(int predicate) { return !__syncthreads_count(!predicate); }
CUCC_DEVICE int __syncthreads_or(int predicate) { return __syncthreads_count(predicate) != 0; }
CUCC_DEVICE int syncthreads_count(bool predicate) { return __syncthreads_count(predicate); }
CUCC_DEVICE bool syncthreads_and(bool predicate) { return __syncthreads_and(predicate); }
CUCC_DEVICE bool syncthreads_or(bool predicate) { return __syncthreads_or(predicate); }
CUCC_DEVICE void __barrier_sync(unsigned id) { __cucc_barrier_sync(id, 0, 0); }
CUCC_DEVICE void __barrier_sync_count(unsigned id, unsigned threads) {
  __cucc_barrier_sync(id, threads, 0);
}

// A block runs on one OS thread, so only the compiler can reorder accesses between its threads.
CUCC_DEVICE void __threadfence_block() { __atomic_signal_fence(__ATOMIC_SEQ_CST); }
CUCC_DEVICE void __threadfence() { __atomic_thread_fence(__ATOMIC_SEQ_CST); }
CUCC_DEVICE void __threadfence_system() { __threadfence(); }

// CUDA allows a sleep of anything from zero to twice the requested time, so it is enough to yield.
CUCC_DEVICE void __nanosleep(unsigned) { __cucc_spin(); }

#endif
