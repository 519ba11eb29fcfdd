// An index that is multiplied by a value from run time is either a row or a tensor's coordinate. A
// row has a plain column added to it, whereas each coordinate of a tensor has a stride of its own:
//
//   a[row * width + column]          t[i * strides[0] + j * strides[1]]
//
// The stride of the coordinate that changes from lane to lane is most often 1.

#include "codegen/simd/analysis/Proximity.h"

#include "codegen/simd/analysis/Dependence.h"
#include "codegen/simd/kernel/Instructions.h"

#include <llvm/IR/GetElementPtrTypeIterator.h>
#include <llvm/IR/PatternMatch.h>

#include <cmath>

using namespace llvm;
using namespace llvm::PatternMatch;

namespace cucc::codegen {
namespace {

constexpr double kFar = INFINITY;

class Estimator {
public:
  Estimator(unsigned lanes, const Divergence &divergence) : lanes(lanes), divergence(divergence) {}

  Proximity of(Value *pointer, int64_t bytes) {
    addTerms(pointer, 1);
    Proximity result;
    bool hasColumn = false, isDense = true;
    for (const auto &[term, scale] : terms) {
      Value *index = indexOfProduct(term);
      const Shape shape = index ? divergence.shapeOf(index) : Shape();
      if (shape.run >= lanes && shape.stride > 0 && scale > 0) {
        // A stride that is not scaled is in bytes.
        result.denseStride += shape.stride * (scale == 1 ? bytes : scale);
      } else if (const double spread = spreadOf(term); spread > 0) {
        result.spread += spread * std::abs(double(scale));
        isDense = false;
      } else {
        hasColumn |= isColumn(term);
      }
    }
    if (result.denseStride)
      return {kFar, isDense && !hasColumn && !hasConstant ? result.denseStride : 0};
    return result;
  }

private:
  /// Unlike LinearAddress, this assumes that nothing wraps around.
  void addTerms(Value *value, int64_t scale) {
    Value *left = nullptr, *right = nullptr;
    const APInt *amount = nullptr;
    if (isa<ConstantInt>(value)) {
      hasConstant |= !match(value, m_Zero());
    } else if (!spend() || std::abs(scale) > INT32_MAX) {
      terms.emplace_back(value, scale);
    } else if (auto *address = dyn_cast<GetElementPtrInst>(value)) {
      addTerms(address->getPointerOperand(), 1);
      for (auto step = gep_type_begin(address); step != gep_type_end(address); ++step)
        if (!step.isStruct())
          addTerms(step.getOperand(), step.getSequentialElementStride(address->getDataLayout()));
    } else if (match(value, m_ZExtOrSExt(m_Value(left))) && left->getType()->isIntegerTy(32)) {
      addTerms(left, scale);
    } else if (match(value, m_AddLike(m_Value(left), m_Value(right))) &&
               !isNeighbouring(divergence.shapeOf(value))) {
      addTerms(left, scale);
      addTerms(right, scale);
    } else if (match(value, m_Shl(m_Value(left), m_APInt(amount))) && amount->ult(31)) {
      addTerms(left, scale << amount->getZExtValue());
    } else {
      terms.emplace_back(value, scale);
    }
  }

  bool isNeighbouring(Shape shape) const { return shape.run >= lanes && shape.stride != 0; }

  /// If `value` multiplies an index by a factor from run time that all lanes share, returns the
  /// index.
  Value *indexOfProduct(Value *value) const {
    Value *index = nullptr, *factor = nullptr;
    if (!match(value, m_Mul(m_Value(index), m_Value(factor))) || isa<Constant>(factor))
      return nullptr;
    if (!divergence.isUniform(factor))
      std::swap(index, factor);
    return divergence.isUniform(factor) ? index : nullptr;
  }

  /// Whether `term`, which the lanes share, is an index that no stride multiplies.
  bool isColumn(Value *term) const {
    return term->getType()->isIntegerTy() && !match(term, m_Mul(m_Value(), m_Value())) &&
           Dependence(divergence.flow.region, term)
               .isOn(Dependence::kRank | Dependence::kBlockIndex | Dependence::kBlockState |
                     Dependence::kPhi);
  }

  double spreadOf(Value *value) {
    if (const Shape shape = divergence.shapeOf(value); shape.run >= lanes)
      return std::abs(double(shape.stride)) * (lanes - 1);
    auto *instruction = dyn_cast<Instruction>(value);
    if (!instruction)
      return kFar;
    if (const auto known = spreads.find(value); known != spreads.end())
      return known->second;
    const double spread = spend() ? compute(*instruction) : kFar;
    return spreads[value] = spread;
  }

  double compute(Instruction &instruction) {
    if (isa<PHINode>(instruction) ? divergence.flow.loops.isLoopHeader(instruction.getParent())
                                  : !isPure(instruction))
      return kFar;
    const auto operand = [&](unsigned index) { return spreadOf(instruction.getOperand(index)); };
    const APInt *constant = nullptr;
    const double amount =
        isa<BinaryOperator>(instruction) && match(instruction.getOperand(1), m_APInt(constant))
            ? std::abs(constant->signedRoundToDouble())
            : kFar;
    switch (instruction.getOpcode()) {
    case Instruction::Mul:
      return constant ? operand(0) * amount : kFar;
    case Instruction::Shl:
      return constant ? operand(0) * std::exp2(amount) : kFar;
    case Instruction::LShr:
    case Instruction::AShr:
      return constant && operand(0) < kFar ? operand(0) / std::exp2(amount) : operand(0);
    case Instruction::UDiv:
    case Instruction::SDiv:
      return constant ? operand(0) / amount : operand(0) + operand(1);
    case Instruction::And:
      return std::min(operand(0) + operand(1),
                      constant && constant->isNonNegative() ? amount : kFar);
    case Instruction::URem:
    case Instruction::SRem:
      return std::min(operand(0) + operand(1), amount);
    case Instruction::Add:
    case Instruction::Sub:
      return operand(0) + operand(1);
    case Instruction::Select:
      return operand(0) < kFar ? std::max(operand(1), operand(2)) : kFar;
    case Instruction::ICmp:
    case Instruction::FCmp:
      return operand(0) + operand(1) < kFar ? 1 : kFar;
    default:
      double most = 0;
      for (Value *each : instruction.operands())
        most = std::max(most, spreadOf(each));
      return most;
    }
  }

  bool spend() {
    if (budget == 0)
      return false;
    --budget;
    return true;
  }

  const unsigned lanes;
  const Divergence &divergence;
  unsigned budget = 200; ///< The instructions that may still be visited, which bounds compile time.
  SmallVector<std::pair<Value *, int64_t>> terms;
  bool hasConstant = false;
  DenseMap<Value *, double> spreads;
};

} // namespace

Proximity findProximity(Value *pointer, int64_t bytes, unsigned lanes,
                        const Divergence &divergence) {
  return Estimator(lanes, divergence).of(pointer, bytes);
}

} // namespace cucc::codegen
