#include "codegen/simd/widen/Address.h"

#include "codegen/ir/Assert.h"
#include "codegen/ir/LinearAddress.h"
#include "codegen/ir/Primitives.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/PatternMatch.h>

#include <numeric>

using namespace llvm;
using namespace llvm::PatternMatch;

namespace cucc::codegen {
namespace {

/// Emits `index` as a vector, with signed 32-bit elements if the index can be expressed in them.
/// This may add a bias to `base`.
Value *narrowIndices(Gang &gang, Value *index, int64_t scale, Value *&base) {
  IRBuilder<> &builder = gang.builder;
  Type *type = gang.wideType(builder.getInt32Ty());
  Value *narrow = nullptr;
  if (index->getType()->getIntegerBitWidth() <= 32 ||
      !match(index, m_ZExtOrSExt(m_Value(narrow))) || narrow->getType()->getIntegerBitWidth() > 32)
    return ComputeMaxSignificantBits(index, gang.layout) <= 32
               ? builder.CreateSExtOrTrunc(gang.wide(index), type)
               : gang.wide(index);
  const bool isSigned = match(index, m_SExtLike(m_Value()));
  Value *indices = builder.CreateIntCast(gang.wide(narrow), type, isSigned);
  if (isSigned || narrow->getType()->getIntegerBitWidth() < 32)
    return indices;
  // An unsigned 32-bit index is 2^31 more than a signed one with the top bit flipped.
  base = builder.CreatePtrAdd(base, builder.getInt64(scale << 31));
  return builder.CreateXor(indices, ConstantInt::get(type, APInt::getSignMask(32)));
}

/// Emits a lane of the integer `narrow`, with its arithmetic done in 64 bits.
Value *extendedLane(Gang &gang, Value *narrow, bool isSigned, unsigned lane) {
  IRBuilder<> &builder = gang.builder;
  if (gang.divergence.shapeOfExtended(narrow).isExact())
    return builder.CreateIntCast(gang.lane(narrow, lane), builder.getInt64Ty(), isSigned);
  auto *operation = cast<BinaryOperator>(narrow);
  const auto operands = map_to_vector(operation->operands(), [&](Value *operand) {
    return extendedLane(gang, operand, isSigned, lane);
  });
  const Instruction::BinaryOps opcode = operation->getOpcode();
  return builder.CreateNAryOp(opcode == Instruction::Or ? Instruction::Add : opcode, operands);
}

/// Emits the value that a lane of the 64-bit `value` would have if no index in it wrapped around.
Value *unwrappedLane(Gang &gang, Value *value, unsigned lane) {
  if (gang.divergence.shapeOf(value).isExact())
    return gang.lane(value, lane);
  if (Value *narrow = nullptr; match(value, m_ZExtOrSExt(m_Value(narrow))))
    return extendedLane(gang, narrow, match(value, m_SExtLike(m_Value())), lane);
  return gang.clone(*cast<Instruction>(value),
                    [&](Value *operand) { return unwrappedLane(gang, operand, lane); });
}

/// Emits a lane of `pointer` as the sum of its terms, from which the plan computed the offsets.
Value *linearLane(Gang &gang, Value *pointer, unsigned lane) {
  IRBuilder<> &builder = gang.builder;
  const LinearAddress address(pointer, gang.layout);
  Value *sum = builder.getInt64(address.offset);
  for (const auto &[term, scale] : address.terms) {
    Value *index =
        builder.CreateIntCast(gang.lane(term.getPointer(), lane), sum->getType(), term.getInt());
    sum = builder.CreateAdd(builder.CreateMul(index, builder.getInt64(scale)), sum);
  }
  return builder.CreatePtrAdd(gang.lane(address.base, lane), sum);
}

/// Tests whether each active lane's index is as far from its run's first as the stride predicts.
void testEachLane(Gang &gang, const IndexedAddress &address, Value *pointer, const Runs &runs,
                  RunStarts &starts) {
  IRBuilder<> &builder = gang.builder;
  const unsigned length = runs.length();
  const int64_t step = runs.stride / address.scale;
  CUCC_ASSERT(step * address.scale == runs.stride,
              "an address's stride is a multiple of its scale");
  Value *indices = builder.CreateFreeze(address.indices);
  Type *type = indices->getType()->getScalarType();
  Value *expected = builder.CreateAdd(
      gang.shuffle(indices, [&](unsigned lane) { return alignDown(lane, length); }),
      gang.constant(type, [&](unsigned lane) { return lane % length * step; }));
  starts.holds =
      builder.CreateNot(gang.any(gang.activeWhere(builder.CreateICmpNE(indices, expected))));
  for (unsigned lane = 0; lane < gang.width; lane += length) {
    Value *first = getPart(builder, indices, lane);
    starts.pointers.push_back(address.at(builder, first));
    // A 32-bit index could pass the test above by wrapping around, so rule that out too.
    if (type->isIntegerTy(32) && step != 0 && !isBlockPrivate(pointer)) {
      Value *last = builder.CreateAdd(first, builder.getInt32(step * (length - 1)));
      starts.holds = builder.CreateAnd(
          starts.holds,
          builder.CreateICmp(step > 0 ? CmpInst::ICMP_SLT : CmpInst::ICMP_SGT, first, last));
    }
  }
}

} // namespace

IndexedAddress::IndexedAddress(Gang &gang, Value *pointer) {
  IRBuilder<> &builder = gang.builder;
  Type *word = builder.getInt64Ty();
  SmallMapVector<Value *, APInt, 4> terms;
  APInt offset(64, 0);
  Value *root = pointer;
  while (!gang.isUniform(root)) {
    auto *step = dyn_cast<GetElementPtrInst>(root);
    if (!step) {
      indices = builder.CreatePtrToInt(gang.wide(pointer), gang.wideType(word));
      return;
    }
    step->collectOffset(gang.layout, 64, terms, offset);
    root = step->getPointerOperand();
  }

  base = builder.CreatePtrAdd(gang.mapped(root), builder.getInt(offset));
  SmallVector<std::pair<Value *, int64_t>> varying;
  scale = 8; // This is the largest scale that a gather applies for free.
  for (const auto &[index, factor] : terms) {
    if (factor.isZero())
      continue;
    if (gang.isUniform(index)) {
      Value *extended = builder.CreateSExtOrTrunc(gang.mapped(index), word);
      base = builder.CreatePtrAdd(base, builder.CreateMul(extended, builder.getInt(factor)));
    } else {
      varying.emplace_back(index, factor.getSExtValue());
      scale = std::gcd(scale, factor.getSExtValue());
    }
  }
  // Offsets within the block's own memory fit 32 bits, even if their individual terms do not.
  const bool isSmall = isBlockPrivate(pointer);
  if (varying.size() == 1 && !isSmall) {
    scale = varying.front().second;
    indices = narrowIndices(gang, varying.front().first, scale, base);
    return;
  }
  Type *type = gang.wideType(isSmall ? builder.getInt32Ty() : word);
  indices = Constant::getNullValue(type);
  for (const auto &[index, factor] : varying)
    indices = builder.CreateAdd(
        indices, builder.CreateMul(builder.CreateSExtOrTrunc(gang.wide(index), type),
                                   ConstantInt::getSigned(type, factor / scale, true)));
}

Value *IndexedAddress::at(IRBuilder<> &builder, Value *index) const {
  if (!base)
    return builder.CreateIntToPtr(index, index->getType()->getWithNewType(builder.getPtrTy()));
  if (scale > 0)
    return builder.CreateGEP(ArrayType::get(builder.getInt8Ty(), scale), base, index);
  Type *type = index->getType()->getWithNewBitWidth(64);
  return builder.CreatePtrAdd(base, builder.CreateMul(builder.CreateSExt(index, type),
                                                      ConstantInt::getSigned(type, scale)));
}

Piece::Piece(Gang &gang, const IndexedAddress &address, const Runs &runs, bool fromLast) {
  IRBuilder<> &builder = gang.builder;
  const int64_t length = runs.length(), origin = fromLast ? length - 1 : 0,
                step = runs.stride / address.scale;
  Value *indices = builder.CreateFreeze(address.indices);
  Value *origins =
      gang.shuffle(indices, [&](unsigned lane) { return alignDown(lane, length) + origin; });
  Value *expected = builder.CreateAdd(
      origins, gang.constant(indices->getType()->getScalarType(),
                             [&](int64_t lane) { return (lane % length - origin) * step; }));
  // A lane on the wrong side of its origin would match only by wrapping around.
  Value *isInOrder = builder.CreateICmp(
      (step > 0) == fromLast ? CmpInst::ICMP_SLE : CmpInst::ICMP_SGE, indices, origins);
  lanes = gang.activeWhere(builder.CreateAnd(builder.CreateICmpEQ(indices, expected), isInOrder));
  const auto originLanes = map_to_vector(seq(gang.width / length), [&](int64_t run) -> Value * {
    return builder.getInt32(run * length + origin);
  });
  for (Value *index : gang.extractViaMemory(indices, originLanes))
    pointers.push_back(
        builder.CreatePtrAdd(address.at(builder, index), builder.getInt64(-origin * runs.stride)));
}

RunStarts::RunStarts(Gang &gang, const IndexedAddress &address, Value *pointer, const Runs &runs) {
  testEachLane(gang, address, pointer, runs, *this);
}

RunStarts::RunStarts(Gang &gang, Value *pointer, const Runs &runs) : holds(gang.builder.getTrue()) {
  IRBuilder<> &builder = gang.builder;
  const unsigned length = runs.length();
  if (runs.proof >= Runs::Proof::LaneTest) {
    testEachLane(gang, IndexedAddress(gang, pointer), pointer, runs, *this);
    return;
  }
  for (unsigned lane = 0; lane < gang.width; lane += length) {
    if (runs.proof == Runs::Proof::Stride) {
      pointers.push_back(unwrappedLane(gang, pointer, lane));
    } else if (runs.proof == Runs::Proof::Ranks) {
      pointers.push_back(linearLane(gang, pointer, lane));
    } else {
      // If the index wraps around within the run, its last lane is not where the stride puts it.
      pointers.push_back(gang.lane(pointer, lane));
      Value *distance = builder.CreatePtrDiff(
          builder.getInt8Ty(), gang.lane(pointer, lane + length - 1), pointers.back());
      Value *expected = builder.getInt64(runs.stride * (length - 1));
      holds =
          builder.CreateAnd(builder.CreateFreeze(builder.CreateICmpEQ(distance, expected)), holds);
    }
  }
}

} // namespace cucc::codegen
