#include "codegen/simd/analysis/RankValues.h"

#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/PatternMatch.h>

using namespace llvm;
using namespace llvm::PatternMatch;

namespace cucc::codegen {
namespace {

bool canEvaluate(const Instruction &instruction) {
  return isa<BinaryOperator, ICmpInst, SelectInst, ZExtInst, SExtInst, TruncInst, FreezeInst,
             MinMaxIntrinsic>(instruction);
}

APInt evaluateBinary(unsigned opcode, const APInt &a, const APInt &b) {
  // A thread that would divide by zero does not get here, so any result will do.
  if (Instruction::isIntDivRem(opcode) && b.isZero())
    return b;
  switch (opcode) {
  case Instruction::Add:
    return a + b;
  case Instruction::Sub:
    return a - b;
  case Instruction::Mul:
    return a * b;
  case Instruction::UDiv:
    return a.udiv(b);
  case Instruction::SDiv:
    return a.sdiv(b);
  case Instruction::URem:
    return a.urem(b);
  case Instruction::SRem:
    return a.srem(b);
  case Instruction::Shl:
    return a.shl(b);
  case Instruction::LShr:
    return a.lshr(b);
  case Instruction::AShr:
    return a.ashr(b);
  case Instruction::And:
    return a & b;
  case Instruction::Or:
    return a | b;
  default:
    return a ^ b;
  }
}

APInt evaluate(const Instruction &instruction, function_ref<const APInt &(unsigned)> operand) {
  const unsigned bits = instruction.getType()->getIntegerBitWidth();
  // A gang computes a disjoint `or` as an addition, even in lanes where the bits do overlap.
  if (match(&instruction, m_DisjointOr(m_Value(), m_Value())))
    return operand(0) + operand(1);
  if (isa<BinaryOperator>(instruction))
    return evaluateBinary(instruction.getOpcode(), operand(0), operand(1));
  if (const auto *comparison = dyn_cast<ICmpInst>(&instruction))
    return {1, ICmpInst::compare(operand(0), operand(1), comparison->getPredicate())};
  if (const auto *extreme = dyn_cast<MinMaxIntrinsic>(&instruction))
    return operand(ICmpInst::compare(operand(0), operand(1), extreme->getPredicate()) ? 0 : 1);
  if (isa<SelectInst>(instruction))
    return operand(operand(0).isOne() ? 1 : 2);
  return match(&instruction, m_SExtLike(m_Value())) ? operand(0).sext(bits)
                                                    : operand(0).zextOrTrunc(bits);
}

} // namespace

const std::vector<APInt> &RankValues::of(const Value *value) {
  if (const auto found = known.find(value); found != known.end())
    return found->second;
  return known.emplace(value, compute(value)).first->second;
}

std::vector<APInt> RankValues::compute(const Value *value) {
  const unsigned ranks = region.rankCount;
  std::vector<APInt> values;
  if (const auto *constant = dyn_cast<ConstantInt>(value))
    values.assign(ranks, constant->getValue());
  if (value == region.rank())
    for (unsigned rank = 0; rank < ranks; ++rank)
      values.emplace_back(32, rank);
  const auto *instruction = dyn_cast<Instruction>(value);
  if (!instruction || !value->getType()->isIntegerTy() || !canEvaluate(*instruction))
    return values;

  SmallVector<const std::vector<APInt> *> operands;
  for (const Value *operand : instruction->operands())
    if (!isa<Function>(operand) && operands.emplace_back(&of(operand))->empty())
      return values;
  for (unsigned rank = 0; rank < ranks; ++rank)
    values.push_back(evaluate(
        *instruction, [&](unsigned index) -> const APInt & { return (*operands[index])[rank]; }));
  return values;
}

Constant *RankValues::inEveryGang(const Value *value, unsigned width) {
  const std::vector<APInt> &values = of(value);
  if (values.empty() ||
      any_of(seq(values.size()), [&](size_t rank) { return values[rank] != values[rank % width]; }))
    return nullptr;
  return ConstantVector::get(map_to_vector(seq(width), [&](unsigned lane) -> Constant * {
    return ConstantInt::get(value->getContext(), values[lane % values.size()]);
  }));
}

} // namespace cucc::codegen
