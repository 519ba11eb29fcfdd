// The runtime's primitives that neither synchronise nor print.
#include "cucc/abi/primitives.h"

#include "runtime-cpu/engine/Block.h"
#include "runtime-cpu/engine/Grid.h"
#include "runtime-cpu/memory/Allocations.h"
#include "runtime-cpu/memory/KernelHeap.h"
#include "runtime-cpu/support/Settings.h"

#include <bit>
#include <cstdio>

using namespace cucc;
using namespace cucc::runtime;

AddressSpace __cucc_address_space(const void *pointer) {
  const Block &block = *Block::running();
  if (isWithin(pointer, block.shared, cucc::abi::kSharedArenaBytes))
    return AddressSpace::Shared;
  if (block.isLocal(pointer))
    return AddressSpace::Local;
  return isConstantMemory(pointer) ? AddressSpace::Constant : AddressSpace::Global;
}

extern "C" uint32_t __cucc_is_parameter(const void *pointer) {
  const Grid &grid = *Block::running()->grid;
  return isWithin(pointer, grid.parameters, grid.kernel.record.parameterBytes);
}

uint32_t __cucc_multiprocessor_count() { return settings().threads; }

uint32_t __cucc_is_cooperative() { return Block::running()->grid->launch.cooperative; }

void *__cucc_grid_workspace() {
  Grid &grid = *Block::running()->grid;
  return grid.launch.cooperative ? &grid.workspace : nullptr;
}

uint64_t __cucc_grid_id() { return Block::running()->grid->id; }

// The device's clock rate is 1 GHz.
uint64_t __cucc_clock() { return now(); }

uint64_t __cucc_nanoseconds() {
  return std::chrono::nanoseconds(std::chrono::system_clock::now().time_since_epoch()).count();
}

void *__cucc_aligned_malloc(size_t bytes, size_t alignment) {
  if (!std::has_single_bit(alignment))
    return nullptr;
  Context &context = *Block::running()->context;
  auto *start = static_cast<char *>(context.part<KernelHeap>().allocate(bytes, alignment));
  if (Observer *observer = observerOf(Topic::Memory); observer && start)
    observer->onAllocate({start, bytes, MemoryKind::Device, MemorySource::Heap, &context}, {});
  return start;
}

void *__cucc_malloc(size_t bytes) { return __cucc_aligned_malloc(bytes, 1); }

void __cucc_free(void *pointer) {
  Block &block = *Block::running();
  if (!pointer || block.isReplay())
    return;
  KernelHeap &heap = block.context->part<KernelHeap>();
  if (Observer *observer = observerOf(Topic::Memory); observer && heap.holds(pointer))
    observer->onFree(pointer, {});
  if (!heap.free(pointer))
    block.fail(cudaErrorIllegalAddress, "free() of a pointer that malloc() did not return");
}

void __cucc_assert_fail(const char *assertion, const char *file, uint32_t line,
                        const char *function) {
  Block &block = *Block::running();
  const cucc::abi::Dim3 thread = __cucc_thread->index;
  fprintf(stderr, "%s:%u: %s: block: [%u,%u,%u], thread: [%u,%u,%u] Assertion `%s` failed.\n", file,
          line, function, block.index.x, block.index.y, block.index.z, thread.x, thread.y, thread.z,
          assertion);
  if (block.observer)
    block.observer->onFault("a failed assertion", true);
  block.failSilently(cudaErrorAssert);
}

void __cucc_trap() { Block::running()->fail(cudaErrorLaunchFailure, "trap"); }

void __cucc_misaligned() {
  Block::running()->fail(cudaErrorMisalignedAddress, "misaligned address");
}

/// SIMD code finds its deadlocks itself, and calls this.
extern "C" void __cucc_report_deadlock() {
  Block::running()->fail(cudaErrorLaunchFailure,
                         "deadlock: too few threads reach a barrier or collective");
}

void __cucc_exit() { Block::running()->exitThread(); }
