// The widener leaves its state in stack slots and tests flags where the scalar code had branches.
// SROA and jump threading turn those back into plain control flow. The remaining pipeline is short
// because the scalar code was optimised already, and the JIT's time counts.

#include "codegen/simd/finish/OptimiseGangs.h"

#include "codegen/ir/Editing.h"
#include "codegen/ir/Optimise.h"
#include "codegen/ir/PortableIr.h"
#include "codegen/target/Target.h"

#include <llvm/Support/FormatVariadic.h>
#include <llvm/Transforms/Utils/PromoteMemToReg.h>
#include <llvm/Transforms/Utils/SSAUpdater.h>

using namespace llvm;

namespace cucc::codegen {

/// For each variable, SROA visits all the blocks that its stores dominate, which is quadratic in a
/// long chain of branches. SSAUpdater visits only the blocks in which the variable is live.
static void promoteInLongChains(Function &function) {
  constexpr unsigned kManyBlocks = 500;
  if (function.size() < kManyBlocks)
    return;
  for (AllocaInst *variable : instructionsOf<AllocaInst>(function)) {
    const auto accesses = map_to_vector(variable->users(), CastTo<Instruction>);
    const auto isWhole = [&](Instruction *access) {
      return isa<LoadInst, StoreInst>(access) &&
             getLoadStoreType(access) == variable->getAllocatedType();
    };
    if (variable->getAllocatedType()->isAggregateType() || !isAllocaPromotable(variable) ||
        !all_of(accesses, isWhole))
      continue;
    SSAUpdater updater;
    LoadAndStorePromoter(accesses, updater).run(accesses);
    variable->eraseFromParent();
  }
}

void optimiseGangs(SimdKernel &kernel) {
  for (Function &function : definedFunctions(kernel.module())) {
    if (function.hasLocalLinkage() && !function.hasFnAttribute(kSeparateAttribute) &&
        !function.hasFnAttribute(kRoutineAttribute)) {
      function.removeFnAttr(Attribute::NoInline);
      function.addFnAttr(Attribute::AlwaysInline);
    }
    kernel.target().configure(function);
    // LLVM would not align the stack for spills, and most of them would span two cache lines.
    if (!function.hasFnAttribute(kRoutineAttribute))
      function.addFnAttr(Attribute::getWithStackAlignment(function.getContext(),
                                                          Align(kernel.target().vectorBits / 8)));
    if (function.hasFnAttribute(kSeparateAttribute))
      promoteInLongChains(function);
  }
  // In a large kernel, the further clean-up would take long and find little.
  const bool isLarge = any_of(kernel.module(), [](const Function &each) {
    return each.hasFnAttribute(kSeparateAttribute);
  });
  const std::string pipeline =
      formatv("function(sroa<modify-cfg>,instsimplify,adce),always-inline,globaldce,"
              "function(sroa<modify-cfg>,early-cse,combine,simplifycfg,jump-threading,{0}"
              "simplifycfg,loop-mssa(licm),loop(loop-deletion),unroll-marked,early-cse<memssa>,{1}"
              "adce,simplifycfg),deadargelim",
              isLarge ? "" : "correlated-propagation,", isLarge ? "" : "combine,");
  runLlvmPasses(kernel.module(), pipeline, &kernel.target().machine());
}

} // namespace cucc::codegen
