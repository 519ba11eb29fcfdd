// -ftz flushes `float` but not `double`, which no mode of the CPU does, so here each flush is code.
// To keep them few, a value is flushed once, where it is defined, and only if it may be denormal.
// Copies keep their bits: only arithmetic sees the flushed form of a loaded value.

#include "codegen/numerics/FlushDenormals.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>

using namespace llvm;

namespace cucc::codegen {
namespace {

enum class Effect {
  None,     ///< Moves bits, or does not involve reals.
  Reads,    ///< Flushes its operands, and cannot make a denormal from them.
  Computes, ///< Flushes its operands and its result.
};

} // namespace

static bool isFloat(const Value *value) { return value->getType()->getScalarType()->isFloatTy(); }

static Effect effectOfIntrinsic(Intrinsic::ID id) {
  switch (id) {
  case Intrinsic::fma:
  case Intrinsic::fmuladd:
    return Effect::Computes;
  case Intrinsic::ceil:
  case Intrinsic::floor:
  case Intrinsic::maximum:
  case Intrinsic::maximumnum:
  case Intrinsic::maxnum:
  case Intrinsic::minimum:
  case Intrinsic::minimumnum:
  case Intrinsic::minnum:
  case Intrinsic::sqrt:
    return Effect::Reads;
  default:
    return Effect::None;
  }
}

static Effect effectOf(const Instruction &instruction) {
  if (const auto *intrinsic = dyn_cast<IntrinsicInst>(&instruction))
    return effectOfIntrinsic(intrinsic->getIntrinsicID());
  if (const auto *call = dyn_cast<CallInst>(&instruction)) {
    StringRef callee = call->getCalledOperand()->getName();
    return callee.starts_with("__cucc_sleef_") ? Effect::Computes : Effect::None;
  }
  if (isa<BinaryOperator>(instruction) || (isa<FPTruncInst>(instruction) && isFloat(&instruction)))
    return Effect::Computes;
  return isa<FCmpInst, FPExtInst>(instruction) ? Effect::Reads : Effect::None;
}

/// Whether `value` can be denormal once arithmetic has had its results flushed.
static bool mayBeDenormal(Value *value) {
  SmallSetVector<Value *, 8> sources;
  sources.insert(value);
  for (size_t i = 0; i < sources.size(); ++i) {
    if (auto *constant = dyn_cast<ConstantFP>(sources[i])) {
      if (constant->getValue().isDenormal())
        return true;
      continue;
    }
    auto *source = dyn_cast<Instruction>(sources[i]);
    if (!source)
      return true;
    auto *intrinsic = dyn_cast<IntrinsicInst>(source);
    if (isa<PHINode, SelectInst, UnaryOperator>(source) ||
        (intrinsic && intrinsic->getIntrinsicID() == Intrinsic::fabs))
      sources.insert_range(make_filter_range(source->operand_values(), isFloat));
    else if (effectOf(*source) == Effect::None && !isa<SIToFPInst, UIToFPInst>(source))
      return true;
  }
  return false;
}

/// Emits the flush of `value` just after its definition, and returns its first and last values.
static std::pair<Value *, Value *> flush(Function &function, Value *value) {
  IRBuilder<> builder(&function.getEntryBlock(),
                      function.getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
  if (auto *definition = dyn_cast<Instruction>(value))
    if (std::optional<BasicBlock::iterator> after = definition->getInsertionPointAfterDef())
      builder.SetInsertPoint(*after);
  Value *bits =
      builder.CreateBitCast(value, value->getType()->getWithNewType(builder.getInt32Ty()));
  Value *isTiny = builder.CreateIsNull(builder.CreateAnd(bits, 0x7f800000));
  Value *flushed = builder.CreateSelect(isTiny, builder.CreateAnd(bits, 0x80000000), bits);
  return {bits, builder.CreateBitCast(flushed, value->getType())};
}

void flushDenormals(Function &function) {
  SmallVector<Use *> operands;
  SmallVector<Instruction *> results;
  for (Instruction &instruction : instructions(function)) {
    Effect effect = effectOf(instruction);
    if (effect == Effect::None)
      continue;
    for (Use &operand : instruction.operands())
      if (isFloat(operand) && mayBeDenormal(operand))
        operands.push_back(&operand);
    if (effect == Effect::Computes && isFloat(&instruction))
      results.push_back(&instruction);
  }

  DenseMap<Value *, Value *> flushedForms;
  for (Use *operand : operands) {
    Value *&flushed = flushedForms[*operand];
    if (!flushed)
      flushed = flush(function, *operand).second;
    operand->set(flushed);
  }
  for (Instruction *result : results) {
    auto [bits, flushed] = flush(function, result);
    result->replaceUsesWithIf(flushed, [bits](Use &use) { return use.getUser() != bits; });
  }
}

} // namespace cucc::codegen
