// `if (tid < 8) ...` is a region of eight threads without a guard, and gets a gang to suit.

#include "codegen/simd/optimise/NarrowToGuards.h"

#include "codegen/simd/analysis/Form.h"
#include "codegen/simd/analysis/Guard.h"
#include "codegen/simd/analysis/RankValues.h"

#include <llvm/ADT/StringExtras.h>

using namespace llvm;

namespace cucc::codegen {

static void narrow(Function &region) {
  const std::optional<Guard> guard = Guard::find(region);
  if (!guard)
    return;
  RankValues rankValues(region);
  ArrayRef<APInt> outcomes = rankValues.of(guard->condition);
  if (outcomes.empty())
    return;
  auto passes = [&](const APInt &outcome) { return outcome.isOne() == guard->passesIf; };
  // One thread always runs, to tell the block what comes next.
  while (outcomes.size() > 1 && !passes(outcomes.back()))
    outcomes = outcomes.drop_back();
  region.addFnAttr(kRanksAttribute, utostr(outcomes.size()));
  rankOf(region)->addAttr(Attribute::get(region.getContext(), Attribute::Range,
                                         ConstantRange(APInt(32, 0), APInt(32, outcomes.size()))));
  if (all_of(outcomes, passes))
    cast<BranchInst>(region.getEntryBlock().getTerminator())
        ->setCondition(ConstantInt::getBool(region.getContext(), guard->passesIf));
}

void narrowToGuards(Module &module) {
  for (Function *region : threadFunctions(module))
    if (!region->hasFnAttribute(kRowRanksAttribute))
      narrow(*region);
}

} // namespace cucc::codegen
