// In the last steps of a reduction, only the first few threads have work. If the guard depends on
// the rank alone, the region is given fewer threads, and later a gang width that suits them:
//
//   256 threads: if (tid < 8) A;      =>      8 threads: A;

#include "codegen/simd/optimise/NarrowToGuards.h"

#include "codegen/simd/analysis/Guard.h"
#include "codegen/simd/analysis/RankValues.h"

using namespace llvm;

namespace cucc::codegen {

void narrowToGuards(Region &region) {
  const std::optional<Guard> guard = Guard::find(region);
  if (!guard || region.padding)
    return;
  RankValues rankValues(region);
  ArrayRef<APInt> outcomes = rankValues.of(guard->condition);
  if (outcomes.empty())
    return;
  auto passes = [&](const APInt &outcome) { return outcome.isOne() == guard->passesIf; };
  // At least one thread must run, to write the block's state.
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
