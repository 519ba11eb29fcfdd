// `if (tid < 8) ...` is a region of eight threads without a guard, and gets a gang to suit.

#include "codegen/simd/optimise/NarrowToGuards.h"

#include "codegen/simd/analysis/Guard.h"
#include "codegen/simd/analysis/RankValues.h"

using namespace llvm;

namespace cucc::codegen {

void narrowToGuard(Region &region) {
  const std::optional<Guard> guard = Guard::find(region);
  if (!guard || region.padding)
    return;
  RankValues rankValues(region);
  ArrayRef<APInt> outcomes = rankValues.of(guard->condition);
  if (outcomes.empty())
    return;
  auto passes = [&](const APInt &outcome) { return outcome.isOne() == guard->passesIf; };
  // One thread always runs, to tell the block what comes next.
  while (outcomes.size() > 1 && !passes(outcomes.back()))
    outcomes = outcomes.drop_back();
  region.rankCount = outcomes.size();
  LLVMContext &context = region.function().getContext();
  region.rank()->addAttr(Attribute::get(context, Attribute::Range,
                                        ConstantRange(APInt(32, 0), APInt(32, outcomes.size()))));
  if (all_of(outcomes, passes))
    cast<BranchInst>(region.function().getEntryBlock().getTerminator())
        ->setCondition(ConstantInt::getBool(context, guard->passesIf));
}

} // namespace cucc::codegen
