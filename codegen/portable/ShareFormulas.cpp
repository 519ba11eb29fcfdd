// An unrolled kernel may call pow hundreds of times. Inlining all of its arithmetic would multiply
// the time to build and to JIT, so such a kernel calls the long parts, in SIMD code too.

#include "codegen/portable/ShareFormulas.h"

#include "codegen/ir/Assert.h"
#include "codegen/ir/Editing.h"
#include "codegen/ir/InlineLate.h"
#include "codegen/ir/Optimise.h"
#include "codegen/ir/PortableIr.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Cloning.h>

using namespace llvm;

namespace cucc::codegen {

/// Up to this many copies of a formula in a function, their code is quick to compile.
constexpr size_t kMaxCopies = 16;

void postponeFormulas(Module &module) {
  const std::string prefix = (kDeviceSymbolPrefix + "__cucc_formula_").str();
  for (Function &function : module)
    if (function.getName().starts_with(prefix) && !function.isDeclaration()) {
      function.setLinkage(GlobalValue::InternalLinkage);
      function.setComdat(nullptr);
      postponeInlining(function, kLongFormula);
    }
}

/// Inlines the calls of `formula` that are better not shared. Returns whether there were any.
static bool inlineUnshared(Function &formula) {
  const auto calls = map_to_vector(formula.users(), CastTo<CallInst>);
  DenseMap<Function *, unsigned> copies;
  for (CallInst *call : calls)
    ++copies[call->getFunction()];
  bool any = false;
  for (CallInst *call : calls) {
    // A constant exponent decides a formula's branches.
    const bool folds = formula.size() > 1 && isa<Constant>(call->getArgOperand(1));
    if (InlineFunctionInfo info; folds || copies[call->getFunction()] <= kMaxCopies)
      any |= InlineFunction(*call, info).isSuccess();
  }
  return any;
}

/// Turns the branches of `formula` into selects, since SIMD code shares only straight-line code.
static void flatten(Function &formula) {
  const auto blocks = to_vector(ReversePostOrderTraversal<Function *>(&formula));
  BasicBlock *flat = BasicBlock::Create(formula.getContext(), "flat", &formula, &formula.front());
  IRBuilder<> builder(flat);
  DenseMap<std::pair<BasicBlock *, BasicBlock *>, Value *> taken;
  for (BasicBlock *block : blocks) {
    Value *reached = builder.getInt1(block == blocks.front());
    for (BasicBlock *from : predecessors(block))
      reached = builder.CreateOr(taken.at({from, block}), reached);
    for (PHINode &phi : make_early_inc_range(block->phis())) {
      Value *value = phi.getIncomingValue(0);
      for (BasicBlock *from : drop_begin(phi.blocks()))
        value = builder.CreateSelect(taken.at({from, block}), phi.getIncomingValueForBlock(from),
                                     value);
      replaceAndErase(phi, value);
    }
    flat->splice(flat->end(), block, block->begin(), block->getTerminator()->getIterator());
    if (auto *exit = dyn_cast<ReturnInst>(block->getTerminator())) {
      CUCC_ASSERT(block == blocks.back(), "a formula has one return");
      builder.CreateRet(exit->getReturnValue());
    } else if (auto *branch = cast<BranchInst>(block->getTerminator()); branch->isUnconditional()) {
      taken[{block, branch->getSuccessor(0)}] = reached;
    } else {
      Value *holds = branch->getCondition();
      taken[{block, branch->getSuccessor(0)}] = builder.CreateAnd(reached, holds);
      taken[{block, branch->getSuccessor(1)}] =
          builder.CreateAnd(reached, builder.CreateNot(holds));
    }
  }
  DeleteDeadBlocks(blocks);
}

void shareFormulas(Module &module) {
  auto formulas = filter_to_vector(make_pointer_range(module), [](const Function *function) {
    return isInlinedLate(*function, kLongFormula);
  });
  // Only a formula with branches calls another, whose copies can be counted once it is inlined.
  partition(formulas, [](const Function *formula) { return formula->size() > 1; });
  bool inlinedAny = false;
  for (Function *formula : formulas) {
    inlinedAny |= inlineUnshared(*formula);
    if (formula->size() > 1 && !formula->use_empty())
      flatten(*formula);
    formula->removeFnAttr(kInlineLateAttribute);
    formula->removeFnAttr(Attribute::NoInline);
    formula->addFnAttr(Attribute::AlwaysInline);
  }
  // Constant arguments fold, powers of one base share its logarithm, and a loop need not repeat it.
  if (inlinedAny)
    runLlvmPasses(
        module,
        "globaldce,function(combine,simplifycfg,early-cse,loop-mssa(licm<allowspeculation>))");
}

} // namespace cucc::codegen
