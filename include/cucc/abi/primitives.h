// The operations that device code is built on, besides plain C++, the compiler's atomic builtins
// and the variables threadIdx, blockIdx, blockDim and gridDim. On fibers each is a call to the
// runtime unless it says otherwise; the SIMD engine expands the synchronising ones in place.
#ifndef CUCC_PRIMITIVES_H
#define CUCC_PRIMITIVES_H

#include <stddef.h>
#include <stdint.h>

#ifdef __CUDACC__
#define CUCC_PRIMITIVE __attribute__((device, nothrow))
#else
#define CUCC_PRIMITIVE
#endif

namespace cucc {
enum class WarpReduction : uint32_t { Add, Min, Max, UnsignedMin, UnsignedMax, And, Or, Xor };
enum class AddressSpace : uint32_t { Global, Shared, Local, Constant };
} // namespace cucc

extern "C" {

/// Barrier 0, for every thread of the block that has not exited.
CUCC_PRIMITIVE void __cucc_sync_block();
/// The same, returning how many threads passed a `predicate` other than 0.
CUCC_PRIMITIVE uint32_t __cucc_sync_block_count(uint32_t predicate);
/// Barrier `id`, for `threads` threads counted in whole warps, or for the block if that is 0.
CUCC_PRIMITIVE uint32_t __cucc_barrier_sync(uint32_t id, uint32_t threads, uint32_t predicate);
CUCC_PRIMITIVE void __cucc_barrier_arrive(uint32_t id, uint32_t threads);
/// A barrier for the whole grid of a cooperative launch.
CUCC_PRIMITIVE void __cucc_sync_grid();

// A warp collective waits for the lanes in `mask` that exist and have not exited, and only those
// contribute to its result.
CUCC_PRIMITIVE void __cucc_sync_warp(uint32_t mask);
/// Returns the `value` of `lane`, which is below 32.
CUCC_PRIMITIVE uint32_t __cucc_shuffle(uint32_t mask, uint32_t value, uint32_t lane);
CUCC_PRIMITIVE uint32_t __cucc_ballot(uint32_t mask, uint32_t predicate);
/// Returns the lanes that passed the same `value`.
CUCC_PRIMITIVE uint32_t __cucc_match(uint32_t mask, uint64_t value);
/// `operation` is a constant.
CUCC_PRIMITIVE uint32_t __cucc_reduce(uint32_t mask, uint32_t value, cucc::WarpReduction operation);

/// Says that this thread waits for another: the rest of its block, then other blocks, go first.
CUCC_PRIMITIVE void __cucc_spin();
/// The same in a loop that changes nothing. If all threads go on waiting so, they are deadlocked.
CUCC_PRIMITIVE void __cucc_wait();
/// Says that this thread has left a loop that spins or waits.
CUCC_PRIMITIVE void __cucc_end_wait();
/// A race repair: the other threads of the block run as far as they can, but none is waited for.
CUCC_PRIMITIVE void __cucc_catch_up();

// The compiler expands these three for both engines.
CUCC_PRIMITIVE uint32_t __cucc_active_mask();
CUCC_PRIMITIVE char *__cucc_shared_arena();
CUCC_PRIMITIVE uint32_t __cucc_dynamic_shared_bytes();

CUCC_PRIMITIVE cucc::AddressSpace __cucc_address_space(const void *pointer);
CUCC_PRIMITIVE uint32_t __cucc_multiprocessor_count();
/// Whether this grid came from a cooperative launch.
CUCC_PRIMITIVE uint32_t __cucc_is_cooperative();
/// Eight bytes that start as zero and that the grid shares, or null unless it is cooperative.
CUCC_PRIMITIVE void *__cucc_grid_workspace();
/// Cycles at the device's clock rate.
CUCC_PRIMITIVE uint64_t __cucc_clock();
CUCC_PRIMITIVE uint64_t __cucc_nanoseconds();
CUCC_PRIMITIVE void *__cucc_malloc(size_t bytes);
CUCC_PRIMITIVE void __cucc_free(void *pointer);
/// `arguments` holds the promoted arguments in order, each at its natural alignment.
CUCC_PRIMITIVE int __cucc_vprintf(const char *format, const void *arguments);
[[noreturn]] CUCC_PRIMITIVE void __cucc_assert_fail(const char *assertion, const char *file,
                                                    uint32_t line, const char *function);
[[noreturn]] CUCC_PRIMITIVE void __cucc_trap();
/// Ends this thread, as a return from the kernel would.
[[noreturn]] CUCC_PRIMITIVE void __cucc_exit();
}

#endif
