// A block typically loads a tile, computes on it, and stores it. A GPU overlaps those phases across
// blocks; a CPU would stall on each burst, in runs too short for its own prefetcher. But a worker
// runs blocks in order, and where their addresses follow from their indices, each can fetch for the
// next while it computes.

#include "codegen/simd/PrefetchStreams.h"

#include "codegen/simd/Form.h"
#include "codegen/simd/analysis/Barriers.h"
#include "codegen/simd/analysis/Streams.h"

#include <llvm/Analysis/InstructionSimplify.h>

using namespace llvm;

namespace cucc::codegen {
namespace {

/// Small blocks look this many bytes of work ahead, to cover the latency of memory.
constexpr uint64_t kLeadBytes = 8192, kMaxLeadBlocks = 4;
/// A block that walks through more than this prefetches within its own part.
constexpr uint64_t kMaxWalk = 16384;

bool dependsOn(const Value *value, const Value *parameter, SmallPtrSetImpl<const Value *> &seen) {
  const auto *instruction = dyn_cast<Instruction>(value);
  return value == parameter ||
         (instruction && seen.insert(value).second && any_of(instruction->operands(), [&](const Value *operand) {
            return dependsOn(operand, parameter, seen);
          }));
}

void prefetchIn(Function &thread) {
  const Flow flow(thread);
  const Divergence divergence(flow, Divergence::kWholeBlock);
  const SmallVector<Stream> streams = findStreams(flow.order, divergence);
  const Argument *blockIndex = thread.getArg(kBlockIndexParameter);
  uint64_t blockBytes = 1;
  for (const Stream &stream : streams)
    blockBytes += stream.shape.stride * rankCount(thread);
  uint64_t lead = std::min(divideCeil(getenv("CUCC_X_LEADB") ? atoi(getenv("CUCC_X_LEADB")) : kLeadBytes, blockBytes), getenv("CUCC_X_MAXB") ? atoi(getenv("CUCC_X_MAXB")) : kMaxLeadBlocks); // XXX

  IRBuilder<> builder(thread.getContext());
  builder.SetInsertPointPastAllocas(&thread);
  auto toNextBlock = [&](const Stream &stream) {
    return stream.distance(builder, flow.loops, [&](const Value *value) { return value == blockIndex; });
  };
  for (const Stream &stream : streams) {
    const Loop *loop = flow.loops.getLoopFor(stream.access->getParent());
    const Loop *phased = loop;
    while (phased && none_of(phased->blocks(), hasBarrier))
      phased = phased->getParentLoop();
    SmallPtrSet<const Value *, 16> seen;
    if (phased) {
      if (stream.jumpsFar(*phased) && !getenv("CUCC_X_NOPHASE")) // XXX
        stream.prefetch(stream.distance(builder, flow.loops, [&](const Value *value) {
          return isa<PHINode>(value) && cast<PHINode>(value)->getParent() == phased->getHeader();
        }));
    } else if (!dependsOn(stream.pointer, blockIndex, seen)) {
      continue;
    } else if (!loop) {
      stream.prefetch(builder.CreateMul(toNextBlock(stream), builder.getInt64(lead)));
    } else if (loop->isOutermost() && !stream.jumpsFar(*loop)) {
      stream.prefetch(builder.CreateBinaryIntrinsic(Intrinsic::umin, toNextBlock(stream), builder.getInt64(kMaxWalk)));
    }
  }
}

} // namespace

void prefetchStreams(Module &module) {
  if (getenv("CUCC_X_NOPF")) return; // XXX
  for (Function *thread : threadFunctions(module))
    prefetchIn(*thread);
}

} // namespace cucc::codegen
