// A launch whose arguments hold a host pointer needs checked code, which is slow, unless its other
// arguments keep it from using that pointer. So this file cuts a small function out of a kernel,
// which computes from a launch's arguments the words that it may use as addresses:
//
//   kernel(double *result, double *staging, bool direct) {      usedWords(arguments) {
//     if (threadIdx.x == 0)                                =>     return direct ? 1 << 0 : 1 << 1;
//       *(direct ? result : staging) = sum;                     }
//   }
//
// The function repeats the kernel's arithmetic on its arguments, and takes any other condition to
// go both ways. It has no loops: a block that is reached at all is reached without a back edge.

#include "codegen/sanitizer/UsedWords.h"

#include "codegen/ir/AddressWords.h"
#include "codegen/ir/Editing.h"
#include "codegen/ir/Optimise.h"
#include "codegen/ir/Parameters.h"
#include "codegen/ir/PortableIr.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/Analysis/InstSimplifyFolder.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/IR/ConstantRange.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/PatternMatch.h>

using namespace llvm;
using namespace llvm::PatternMatch;

namespace cucc::codegen {
namespace {

/// Every value that a method returns, and every value in a map, belongs to the new function.
class UsedWordsBuilder {
public:
  UsedWordsBuilder(Function &kernel, Function &result)
      : kernel(kernel), dominators(kernel), possibleWords(followWords(kernel)),
        builder(BasicBlock::Create(result.getContext(), "", &result),
                InstSimplifyFolder(result.getDataLayout())) {
    for (const auto [value, offset] : parameterReads(kernel))
      copies[value] = builder.CreateAlignedLoad(
          value->getType(), builder.CreatePtrAdd(result.getArg(0), builder.getInt64(offset)),
          Align(1));
  }

  void build() {
    for (BasicBlock *block : ReversePostOrderTraversal(&kernel)) {
      Value *reached = builder.getInt1(block->isEntryBlock());
      for (BasicBlock *from : predecessors(block))
        if (!dominators.dominates(block, from))
          reached = builder.CreateOr(reached, mayTake(*from, *block));
      mayReach[block] = reached;
      for (Instruction &instruction : *block)
        visit(instruction, reached);
    }
    Value *used = builder.getInt64(0);
    for (const auto [words, condition] : conditionsOfUse)
      used = addIf(used, condition, words);
    builder.CreateRet(used);
  }

private:
  void visit(Instruction &instruction, Value *reached) {
    copyIfFixed(instruction);
    Value *derived = nullptr;
    for (const Use &use : instruction.operands()) {
      if (!possibleWords.contains(use))
        continue;
      if (derivesPointer(use)) {
        derived = addIf(derived ? derived : builder.getInt64(0), mayChoose(use), wordsIn(use));
      } else if (mayDereference(use)) {
        Value *&condition = conditionsOfUse[wordsIn(use)];
        condition = condition ? builder.CreateOr(condition, reached) : reached;
      }
    }
    if (derived)
      derivedWords[&instruction] = derived;
  }

  /// Returns null unless the arguments alone fix `value`.
  Value *copyOf(Value *value) const {
    return isa<ConstantData>(value) ? value : copies.lookup(value);
  }

  void copyIfFixed(Instruction &instruction) {
    if (!isa<CmpInst, CastInst, BinaryOperator, SelectInst, FreezeInst, GetElementPtrInst,
             ExtractElementInst>(instruction) ||
        !instruction.getType()->isIntOrPtrTy() || !isSafeToSpeculativelyExecute(&instruction) ||
        !all_of(instruction.operands(), [&](Value *operand) { return copyOf(operand); }))
      return;
    Instruction *copy = builder.Insert(instruction.clone());
    for (Use &operand : copy->operands())
      operand.set(copyOf(operand));
    copy->setDebugLoc({});
    copy->dropUnknownNonDebugMetadata();
    // The copy also runs for arguments with which the kernel would not reach the original.
    copy->dropPoisonGeneratingAnnotations();
    copies[&instruction] = builder.CreateFreeze(copy);
  }

  Value *mayBe(Value *condition, bool wanted, unsigned depth = 0) {
    if (Value *copy = copyOf(condition))
      return wanted ? copy : builder.CreateNot(copy);
    if (auto *comparison = dyn_cast<ICmpInst>(condition))
      return mayCompare(*comparison, wanted);
    Value *left = nullptr, *right = nullptr;
    if (++depth > MaxAnalysisRecursionDepth)
      return builder.getTrue();
    if (match(condition, m_Not(m_Value(left))))
      return mayBe(left, !wanted, depth);
    if (match(condition, m_Freeze(m_Value(left))))
      return mayBe(left, wanted, depth);
    const bool isAnd = match(condition, m_LogicalAnd(m_Value(left), m_Value(right)));
    if (!isAnd && !match(condition, m_LogicalOr(m_Value(left), m_Value(right))))
      return builder.getTrue();
    left = mayBe(left, wanted, depth);
    return builder.CreateBinOp(isAnd == wanted ? Instruction::And : Instruction::Or, left,
                               mayBe(right, wanted, depth));
  }

  /// An argument can decide a comparison with a value whose range is known: no index is below 0.
  Value *mayCompare(ICmpInst &comparison, bool wanted) {
    Value *fixed = comparison.getOperand(0), *other = comparison.getOperand(1);
    auto predicate = wanted ? comparison.getPredicate() : comparison.getInversePredicate();
    if (!copyOf(fixed)) {
      std::swap(fixed, other);
      predicate = CmpInst::getSwappedPredicate(predicate);
    }
    if (!copyOf(fixed) || isa<Constant>(fixed) || !fixed->getType()->isIntegerTy())
      return builder.getTrue();
    const ConstantRange range = computeConstantRangeIncludingKnownBits(
        other, comparison.isSigned(), SimplifyQuery(kernel.getDataLayout()));
    APInt limit, offset;
    ConstantRange::makeAllowedICmpRegion(predicate, range)
        .getEquivalentICmp(predicate, limit, offset);
    return builder.CreateICmp(predicate, builder.CreateAdd(copyOf(fixed), builder.getInt(offset)),
                              builder.getInt(limit));
  }

  Value *mayTake(BasicBlock &from, BasicBlock &to) {
    Value *reached = mayReach.lookup_or(&from, builder.getTrue());
    Value *chosen = builder.getTrue();
    if (auto *branch = dyn_cast<BranchInst>(from.getTerminator());
        branch && !from.getUniqueSuccessor())
      chosen = mayBe(branch->getCondition(), branch->getSuccessor(0) == &to);
    if (auto *choice = dyn_cast<SwitchInst>(from.getTerminator());
        choice && copyOf(choice->getCondition())) {
      chosen = builder.getInt1(choice->getDefaultDest() == &to);
      for (const auto &each : choice->cases())
        chosen = builder.CreateSelect(
            builder.CreateICmpEQ(copyOf(choice->getCondition()), each.getCaseValue()),
            builder.getInt1(each.getCaseSuccessor() == &to), chosen);
    }
    return builder.CreateAnd(reached, chosen);
  }

  /// Whether the user of `use` may derive its result from that operand.
  Value *mayChoose(const Use &use) {
    if (auto *select = dyn_cast<SelectInst>(use.getUser()))
      return mayBe(select->getCondition(), use.getOperandNo() == 1);
    auto *phi = dyn_cast<PHINode>(use.getUser());
    if (!phi)
      return builder.getTrue();
    // A pointer that only advances in a loop keeps the words that it started from.
    if (getUnderlyingObject(use, /*MaxLookup=*/0) == phi)
      return builder.getFalse();
    return mayTake(*phi->getIncomingBlock(use), *phi->getParent());
  }

  /// The words that `value` may come from in this launch.
  Value *wordsIn(Value *value) {
    return derivedWords.lookup_or(value, builder.getInt64(possibleWords.lookup(value)));
  }

  Value *addIf(Value *words, Value *condition, Value *more) {
    return builder.CreateOr(words, builder.CreateSelect(condition, more, builder.getInt64(0)));
  }

  Function &kernel;
  const DominatorTree dominators;
  const DenseMap<const Value *, uint64_t> possibleWords;
  IRBuilder<InstSimplifyFolder> builder;
  DenseMap<Value *, Value *> copies, derivedWords;
  DenseMap<BasicBlock *, Value *> mayReach;
  /// For each set of words that an access may use, whether the launch may reach such an access.
  MapVector<Value *, Value *> conditionsOfUse;
};

} // namespace

Expected<std::unique_ptr<Module>> buildUsedWords(StringRef bitcode, StringRef name,
                                                 LLVMContext &context) {
  std::unique_ptr<Module> unit;
  if (Error error = getLazyBitcodeModule(MemoryBufferRef(bitcode, ""), context,
                                         /*ShouldLazyLoadMetadata=*/true)
                        .moveInto(unit))
    return error;
  Function *kernel = unit->getFunction((kDeviceSymbolPrefix + name).str());
  if (!kernel || kernel->isDeclaration())
    return createStringError("its IR is missing");
  if (Error error = kernel->materialize())
    return error;
  auto module = std::make_unique<Module>(kUsedWordsName, context);
  module->setDataLayout(unit->getDataLayout());
  module->setTargetTriple(unit->getTargetTriple());
  Function *result = Function::Create(
      FunctionType::get(Type::getInt64Ty(context), PointerType::getUnqual(context), false),
      GlobalValue::ExternalLinkage, kUsedWordsName, *module);
  result->setDoesNotThrow();
  UsedWordsBuilder(*kernel, *result).build();
  runLlvmPasses(*module, "function(early-cse,adce)");
  return module;
}

} // namespace cucc::codegen
