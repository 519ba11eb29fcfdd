#include "runtime-cpu/stream/StreamOperations.h"

#include "runtime-cpu/engine/SoleUse.h"
#include "runtime-cpu/memory/Allocations.h"
#include "runtime-cpu/memory/Protection.h"

namespace cucc::runtime {

static bool isWait(CUstreamBatchMemOpType kind) {
  return kind == CU_STREAM_MEM_OP_WAIT_VALUE_32 || kind == CU_STREAM_MEM_OP_WAIT_VALUE_64;
}

static bool isWide(CUstreamBatchMemOpType kind) {
  return kind == CU_STREAM_MEM_OP_WAIT_VALUE_64 || kind == CU_STREAM_MEM_OP_WRITE_VALUE_64;
}

StreamOperations::StreamOperations(std::span<const CUstreamBatchMemOpParams> operations)
    : list(operations.begin(), operations.end()) {
  for (const CUstreamBatchMemOpParams &operation : list) {
    const CUstreamBatchMemOpType kind = operation.operation;
    require(kind != CU_STREAM_MEM_OP_FLUSH_REMOTE_WRITES, cudaErrorNotSupported,
            "flushing remote writes is not supported");
    require(kind >= CU_STREAM_MEM_OP_WAIT_VALUE_32 && kind <= CU_STREAM_MEM_OP_BARRIER,
            "the memory operation is unknown");
    if (kind == CU_STREAM_MEM_OP_BARRIER)
      continue;
    const auto &on = operation.waitValue;
    require(on.address % (isWide(kind) ? 8 : 4) == 0, "the word must be aligned to its size");
    require(findAllocation(std::bit_cast<void *>(on.address)).has_value(),
            "the word must lie in memory that the device can reach");
    require(isWait(kind) ? on.flags <= CU_STREAM_WAIT_VALUE_NOR
                         : on.flags <= CU_STREAM_WRITE_VALUE_NO_MEMORY_BARRIER,
            "the operation's flags are unknown");
  }
}

template <class Word>
static void perform(const CUstreamBatchMemOpParams &operation, Word value, const Context &context) {
  const std::atomic_ref word(*std::bit_cast<Word *>(operation.waitValue.address));
  if (!isWait(operation.operation))
    return word.store(value);
  pollUntil([&] {
    const Word seen = word;
    // The conditions are indexed by the flags: GEQ (with wrap-around), EQ, AND and NOR.
    const bool satisfied[] = {std::make_signed_t<Word>(seen - value) >= 0, seen == value,
                              (seen & value) != 0, Word(~(seen | value)) != 0};
    return satisfied[operation.waitValue.flags] || context.error();
  });
}

void StreamOperations::run(const Context &context) const {
  const DeviceAccess access;
  const SharedUse use;
  for (const CUstreamBatchMemOpParams &operation : list) {
    // A barrier needs nothing, as every operation here is sequentially consistent.
    if (operation.operation == CU_STREAM_MEM_OP_BARRIER || context.error())
      continue;
    if (isWide(operation.operation))
      perform(operation, operation.waitValue.value64, context);
    else
      perform(operation, operation.waitValue.value, context);
  }
}

} // namespace cucc::runtime
