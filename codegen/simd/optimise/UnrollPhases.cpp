// The passes of an FFT, a scan or a sorting network permute shared memory by a stride that changes
// from one to the next. In a loop those are gathers and scatters. Unrolled, each pattern is known,
// and becomes whole vectors and shuffles. That is worth more code than LLVM would spend by itself.

#include "codegen/simd/optimise/UnrollPhases.h"

#include "codegen/ir/Optimise.h"
#include "codegen/simd/analysis/Barriers.h"
#include "codegen/simd/analysis/Form.h"
#include "codegen/simd/prepare/Canonicalise.h"

#include <llvm/Analysis/AssumptionCache.h>
#include <llvm/Analysis/ScalarEvolution.h>
#include <llvm/Analysis/TargetLibraryInfo.h>
#include <llvm/Transforms/Utils/LoopUtils.h>

using namespace llvm;

namespace cucc::codegen {
namespace {

constexpr unsigned kMaxTrips = 12, kMaxInstructions = 2000;

/// Whether `value` would depend on the rank alone if `loop` were unrolled.
bool followsFromTrip(const Value *value, const Loop &loop, unsigned depth = 0) {
  constexpr unsigned kMaxDepth = 10;
  if (const auto *parameter = dyn_cast<Argument>(value))
    return parameter->getArgNo() == 0;
  const auto *instruction = dyn_cast<Instruction>(value);
  if (!instruction)
    return true;
  if (const auto *phi = dyn_cast<PHINode>(value))
    return phi->getParent() == loop.getHeader() &&
           isa<Constant>(phi->getIncomingValueForBlock(loop.getLoopPreheader()));
  return isPure(*instruction) && depth < kMaxDepth &&
         all_of(
             instruction->operands(),
             [&](const Value *operand) { return followsFromTrip(operand, loop, depth + 1); });
}

bool gainsFromUnrolling(const Loop &loop, unsigned trips, const Divergence &divergence) {
  unsigned size = 0;
  bool permutes = false;
  for (const BasicBlock *block : loop.blocks()) {
    size += block->size();
    permutes |= any_of(*block, [&](const Instruction &access) {
      const Value *pointer = getLoadStorePointerOperand(&access);
      if (!pointer || loop.isLoopInvariant(pointer))
        return false;
      const Shape shape = divergence.shapeOf(pointer);
      return (shape.isVarying() || shape.certainty == Certainty::Guess) &&
             followsFromTrip(pointer, loop);
    });
  }
  return permutes && trips > 0 && trips <= kMaxTrips && size * trips <= kMaxInstructions;
}

bool markIn(Function &thread) {
  if (none_of(make_pointer_range(thread), hasBarrier))
    return false;
  Flow flow(thread);
  const Divergence divergence(flow, kTypicalWidth);
  const TargetLibraryInfoImpl functions(thread.getParent()->getTargetTriple());
  TargetLibraryInfo library(functions);
  AssumptionCache assumptions(thread);
  ScalarEvolution evolution(thread, library, assumptions, flow.dominators, flow.loops);
  bool marked = false;
  for (Loop *loop : flow.loops.getLoopsInPreorder()) {
    const unsigned trips = evolution.getSmallConstantMaxTripCount(loop);
    if (!loop->isInnermost() || none_of(loop->blocks(), hasBarrier) ||
        !gainsFromUnrolling(*loop, trips, divergence))
      continue;
    addStringMetadataToLoop(loop, "llvm.loop.unroll.count", trips);
    marked = true;
  }
  return marked;
}

} // namespace

void unrollPhases(Module &module) {
  if (!count_if(threadFunctions(module), [](Function *thread) { return markIn(*thread); }))
    return;
  optimiseScalarCode(module, nullptr);
  canonicalise(module);
}

} // namespace cucc::codegen
