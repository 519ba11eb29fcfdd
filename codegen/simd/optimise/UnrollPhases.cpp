// The phases of an FFT, a scan or a sorting network permute shared memory by a stride that changes
// from one phase to the next:
//
//   for (stride = 1; stride < 256; stride *= 2) { ... cells[tid ^ stride] ...; barrier; }
//
// In a loop, those accesses are gathers and scatters. Unrolled, each pattern is known, and becomes
// whole vectors and shuffles. That is worth more code than LLVM's unroller would spend by itself.

#include "codegen/simd/optimise/UnrollPhases.h"

#include "codegen/ir/Optimise.h"
#include "codegen/simd/analysis/Dependence.h"
#include "codegen/simd/analysis/Divergence.h"
#include "codegen/simd/analysis/Inductions.h"
#include "codegen/simd/kernel/Instructions.h"
#include "codegen/simd/prepare/Canonicalise.h"

#include <llvm/Transforms/Utils/LoopUtils.h>

using namespace llvm;

namespace cucc::codegen {
namespace {

/// This limit allows one phase for each bit of an index into 4096 elements.
constexpr unsigned kMaxIterations = 12;
/// This limit bounds the size of the unrolled loop, and so its compile time.
constexpr unsigned kMaxInstructions = 2000;
/// This pass only inspects an address and never recomputes it, so the slice may be longer than
/// Dependence::kCheap.
constexpr unsigned kMaxSlice = 128;

/// Whether `value` would depend on the rank alone if `loop` were unrolled.
bool followsFromIteration(const Region &region, const Value *value, const Loop &loop) {
  const Dependence dependence(region, value, kMaxSlice);
  return dependence.isOnlyOn(Dependence::kRank | Dependence::kPhi | Dependence::kMayFault) &&
         all_of(dependence.slice(), [&](const Value *part) {
           const auto *phi = dyn_cast<PHINode>(part);
           return !phi || (phi->getParent() == loop.getHeader() &&
                           isa<Constant>(phi->getIncomingValueForBlock(loop.getLoopPreheader())));
         });
}

bool gainsFromUnrolling(const Loop &loop, unsigned iterations, const Divergence &divergence) {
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
             followsFromIteration(divergence.flow.region, pointer, loop);
    });
  }
  return permutes && iterations > 0 && iterations <= kMaxIterations &&
         size * iterations <= kMaxInstructions;
}

/// Marks loops for LLVM to unroll, and returns whether there were any.
bool markLoops(Region &region) {
  Function &thread = region.function();
  if (none_of(make_pointer_range(thread), hasBarrier))
    return false;
  const ControlFlow flow = normalisedFlow(region);
  const Divergence divergence(flow, kTypicalWidth);
  const Inductions inductions(flow);
  bool marked = false;
  for (Loop *loop : flow.loops.getLoopsInPreorder()) {
    const unsigned iterations = inductions.maxIterations(*loop);
    if (!loop->isInnermost() || none_of(loop->blocks(), hasBarrier) ||
        !gainsFromUnrolling(*loop, iterations, divergence))
      continue;
    addStringMetadataToLoop(loop, "llvm.loop.unroll.count", iterations);
    marked = true;
  }
  return marked;
}

} // namespace

void unrollPhases(SimdKernel &kernel) {
  if (!count_if(kernel.regions(), markLoops))
    return;
  optimiseScalarCode(kernel.module());
  canonicalise(kernel);
}

} // namespace cucc::codegen
