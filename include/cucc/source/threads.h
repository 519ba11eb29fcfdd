// The built-in variables of the source output. They are thread-local to the OS thread, which many
// CUDA threads share. So a CUDA thread sets them when it starts, and again after each primitive at
// which other threads may have run.
#ifndef CUCC_SOURCE_THREADS_H
#define CUCC_SOURCE_THREADS_H

#include "../abi/matrices.h"
#include "../abi/objects.h"
#include "../abi/primitives.h"
#include "../api/vector_types.h"

#include <type_traits>

inline thread_local uint3 threadIdx, blockIdx;
inline thread_local dim3 blockDim, gridDim;

namespace cucc {

/// Chooses between the two bodies of a __host__ __device__ function. It is never a constant, so
/// that evaluating such a function at compile time is an error and not the wrong side's answer.
template <class = void> constexpr bool on_device() { return __cucc_thread != nullptr; }

namespace source {

inline void loadBuiltInVariables() {
  const abi::Thread &thread = *__cucc_thread;
  const abi::Block &block = *thread.block;
  threadIdx = {thread.index.x, thread.index.y, thread.index.z};
  blockIdx = {block.index.x, block.index.y, block.index.z};
  blockDim = {block.size.x, block.size.y, block.size.z};
  gridDim = {block.gridSize.x, block.gridSize.y, block.gridSize.z};
}

/// Calls a primitive at which other threads may run, and then restores the built-in variables.
template <class Result, class... Parameters>
Result suspend(Result (*primitive)(Parameters...), std::common_type_t<Parameters>... arguments) {
  struct Resumption {
    ~Resumption() { loadBuiltInVariables(); }
  } resumption;
  return primitive(arguments...);
}

/// Runs a matrix operation as a batch of one step, whose operands and results have a slot each.
template <class... Words>
matrix::Results runMatrixOperation(uint32_t mask, uint32_t operation, Words... operands) {
  const matrix::Step step = {
      operation, {0, 1, 2, 3, 4, 5, 6, 7, 8, 9}, {10, 11, 12, 13}, 1, 1, 0x3ff, 0xf, true};
  uint32_t slots[matrix::kOperands + matrix::kResults] = {operands...};
  suspend(__cucc_run_matrix_steps, mask, &step, slots);
  return matrix::Results{slots[10], slots[11], slots[12], slots[13]};
}

} // namespace source
} // namespace cucc

#define __cucc_sync_block() ::cucc::source::suspend(__cucc_sync_block)
#define __cucc_sync_block_count(...) ::cucc::source::suspend(__cucc_sync_block_count, __VA_ARGS__)
#define __cucc_barrier_sync(...) ::cucc::source::suspend(__cucc_barrier_sync, __VA_ARGS__)
#define __cucc_barrier_arrive(...) ::cucc::source::suspend(__cucc_barrier_arrive, __VA_ARGS__)
#define __cucc_sync_grid() ::cucc::source::suspend(__cucc_sync_grid)
#define __cucc_sync_warp(...) ::cucc::source::suspend(__cucc_sync_warp, __VA_ARGS__)
#define __cucc_shuffle(...) ::cucc::source::suspend(__cucc_shuffle, __VA_ARGS__)
#define __cucc_ballot(...) ::cucc::source::suspend(__cucc_ballot, __VA_ARGS__)
#define __cucc_match(...) ::cucc::source::suspend(__cucc_match, __VA_ARGS__)
#define __cucc_reduce(...) ::cucc::source::suspend(__cucc_reduce, __VA_ARGS__)
#define __cucc_multiply_matrices(...) ::cucc::source::runMatrixOperation(__VA_ARGS__)
#define __cucc_load_matrices(...) ::cucc::source::runMatrixOperation(__VA_ARGS__)
#define __cucc_spin() ::cucc::source::suspend(__cucc_spin)
#define __cucc_converge(...) ::cucc::source::suspend(__cucc_converge, __VA_ARGS__)

// The lanes have just met at the point before this call. Point 0 is the lowest, so the scheduler
// releases exactly those lanes at once, and returns their mask.
#define __cucc_active_mask() __cucc_converge(0)
#define __cucc_shared_arena() (__cucc_thread->block->shared)
#define __cucc_dynamic_shared_bytes() (__cucc_thread->block->dynamicSharedBytes)

#endif
