#include "codegen/simd/analysis/Inductions.h"

#include <llvm/Analysis/ScalarEvolutionPatternMatch.h>

using namespace llvm;
using namespace llvm::SCEVPatternMatch;

namespace cucc::codegen {

// ScalarEvolution changes neither the dominator tree nor the loops, but does not declare so.
Inductions::Inductions(const ControlFlow &flow)
    : functions(flow.region.module().getTargetTriple()), library(functions),
      assumptions(flow.function), flow(flow),
      evolution(flow.function, library, assumptions, const_cast<DominatorTree &>(flow.dominators),
                const_cast<LoopInfo &>(flow.loops)) {}

static const SCEV *stepIn(const SCEV *recurrence, const Loop &loop) {
  const SCEV *step = nullptr;
  return match(recurrence, m_scev_AffineAddRec(m_SCEV(), m_SCEV(step), m_SpecificLoop(&loop)))
             ? step
             : nullptr;
}

const SCEV *Inductions::stepOf(Value *value, const Loop &loop) const {
  return evolution.isSCEVable(value->getType()) ? stepIn(evolution.getSCEV(value), loop) : nullptr;
}

std::optional<int64_t> Inductions::likelyStepOf(Value *value, const Loop &loop) const {
  if (!evolution.isSCEVable(value->getType()))
    return std::nullopt;
  const SCEV *expression = evolution.getSCEV(value);
  if (evolution.isLoopInvariant(expression, &loop))
    return 0;
  SmallVector<const SCEVPredicate *> supposed;
  const SCEV *recurrence = evolution.convertSCEVToAddRecWithPredicates(expression, &loop, supposed);
  const auto *step =
      dyn_cast_or_null<SCEVConstant>(recurrence ? stepIn(recurrence, loop) : nullptr);
  return step ? step->getAPInt().trySExtValue() : std::nullopt;
}

void Inductions::print(raw_ostream &stream) const {
  for (const Loop *loop : flow.loops.getLoopsInPreorder()) {
    stream << loop->getName() << ":";
    if (const unsigned iterations = maxIterations(*loop))
      stream << " at most " << iterations << " iterations";
    stream << "\n";
    for (BasicBlock *block : loop->blocks())
      for (Instruction &value : *block) {
        if (const SCEV *step = stepOf(&value, *loop))
          stream << "  %" << value.getName() << ": step " << *step << "\n";
        else if (const std::optional<int64_t> likely = likelyStepOf(&value, *loop))
          stream << "  %" << value.getName() << ": likely step " << *likely << "\n";
      }
  }
}

} // namespace cucc::codegen
