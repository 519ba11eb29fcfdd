// A gather takes about a cycle for each lane, but a permutation of two registers takes one for all.
// So lanes that read a small table, or that read near each other, load that memory whole and pick
// their elements out of it.
//
// A window may hold bytes that the program never allocated. It lies in the page of an active lane's
// address, or in the margin of the block's own memory, so reading those bytes cannot fault.

#include "codegen/simd/widen/Windows.h"

#include "codegen/ir/PortableIr.h"

#include <llvm/Analysis/VectorUtils.h>

using namespace llvm;

namespace cucc::codegen {

/// No system has smaller pages.
constexpr int64_t kPageBytes = 4096;

Windows::Windows(Gang &gang, const AccessPlan &plan, const IndexedAddress &address)
    : gang(gang), builder(gang.builder), plan(plan),
      lanes(lanesInWindow(plan.access, gang.target)) {
  Type *words = gang.wideType(builder.getInt32Ty());
  Value *indices = builder.CreateFreeze(address.indices);
  if (plan.table) {
    Value *zero = address.at(builder, Constant::getNullValue(indices->getType()->getScalarType()));
    Value *distance = builder.CreatePtrDiff(builder.getInt8Ty(), zero, plan.table);
    offsets =
        builder.CreateAdd(builder.CreateMul(builder.CreateTrunc(indices, words),
                                            ConstantInt::getSigned(words, address.scale, true)),
                          gang.splat(builder.CreateTrunc(distance, builder.getInt32Ty())));
    starts.assign(gang.width / lanes, plan.table);
  } else {
    offsets = concatenate(builder, map_to_vector(seq(gang.width / lanes), [&](unsigned index) {
                            return placeWindow(address, indices, index * lanes);
                          }));
  }
  Value *outside = builder.CreateICmpUGT(
      offsets, ConstantInt::get(words, plan.windowBytes - plan.access.bytes * plan.access.fields));
  if (!strays.empty())
    outside = builder.CreateOr(outside, concatenate(builder, strays));
  holds = builder.CreateNot(gang.any(gang.activeWhere(outside)));
}

Value *Windows::placeWindow(const IndexedAddress &address, Value *indices, unsigned first) {
  // If these lanes are all inactive, any active lane will do.
  Value *reference = nullptr;
  if (isFull(gang.mask)) {
    reference = getPart(builder, indices, first);
  } else {
    Value *bits = gang.bits(gang.mask), *amount = ConstantInt::get(bits->getType(), first);
    Value *rotated =
        builder.CreateIntrinsic(bits->getType(), Intrinsic::fshr, {bits, bits, amount});
    Value *lane = builder.CreateAdd(
        builder.CreateBinaryIntrinsic(Intrinsic::cttz, rotated, builder.getTrue()), amount);
    lane = builder.CreateZExtOrTrunc(builder.CreateAnd(lane, gang.width - 1), builder.getInt32Ty());
    reference = gang.extractViaMemory(indices, lane).front();
  }
  Value *pointer = address.at(builder, reference), *before = builder.getInt64(plan.windowBytes / 2);
  const bool isPrivate = isBlockPrivate(plan.access.pointer);
  if (!isPrivate) {
    Value *inPage =
        builder.CreateAnd(builder.CreatePtrToInt(pointer, before->getType()), kPageBytes - 1);
    before = builder.CreateBinaryIntrinsic(Intrinsic::smin, before, inPage);
    before = builder.CreateBinaryIntrinsic(
        Intrinsic::smax, before,
        builder.CreateSub(inPage, builder.getInt64(kPageBytes - plan.windowBytes)));
  }
  starts.push_back(builder.CreatePtrAdd(pointer, builder.CreateNeg(before)));

  Value *own = slice(builder, indices, first, lanes),
        *common = builder.CreateVectorSplat(lanes, reference);
  Type *type = own->getType(), *words = type->getWithNewBitWidth(32);
  if (!isPrivate) {
    // The greater index less the lesser cannot wrap around.
    Value *apart = builder.CreateSub(builder.CreateBinaryIntrinsic(Intrinsic::smax, own, common),
                                     builder.CreateBinaryIntrinsic(Intrinsic::smin, own, common));
    strays.push_back(builder.CreateICmpUGT(
        apart, ConstantInt::get(type, plan.windowBytes / std::abs(address.scale))));
  }
  Value *distances = builder.CreateMul(builder.CreateTrunc(builder.CreateSub(own, common), words),
                                       ConstantInt::getSigned(words, address.scale, true));
  return builder.CreateAdd(
      distances,
      builder.CreateVectorSplat(lanes, builder.CreateTrunc(before, builder.getInt32Ty())));
}

/// Returns the window as whole registers of 32-bit words.
Value *Windows::loadWindow(Value *start) const {
  const unsigned bytes = plan.windowBytes,
                 padded = PowerOf2Ceil(std::max(bytes, gang.target.vectorBits / 8));
  const unsigned unit = MinAlign(bytes, 4);
  Value *window = builder.CreateAlignedLoad(
      FixedVectorType::get(builder.getIntNTy(8 * unit), bytes / unit), start, Align(1));
  window = builder.CreateShuffleVector(
      window, createSequentialMask(0, bytes / unit, (padded - bytes) / unit));
  return builder.CreateBitCast(builder.CreateFreeze(window),
                               FixedVectorType::get(builder.getInt32Ty(), padded / 4));
}

Value *Windows::lookUp(Value *window, Value *offsets) const {
  const Access &access = plan.access;
  Value *indices = builder.CreateLShr(offsets, 2);
  if (access.bytes == 8)
    indices = builder.CreateShuffleVector(indices, builder.CreateOr(indices, 1),
                                          createInterleaveMask(lanes, 2));
  Value *found = gang.target.permute(builder, window, indices);
  if (access.bytes < 4)
    found = builder.CreateLShr(found, builder.CreateShl(builder.CreateAnd(offsets, 3), 3));
  Type *bits = FixedVectorType::get(builder.getIntNTy(8 * access.bytes), lanes);
  return builder.CreateBitOrPointerCast(
      builder.CreateCast(access.bytes < 4 ? Instruction::Trunc : Instruction::BitCast, found, bits),
      FixedVectorType::get(access.element, lanes));
}

Values Windows::read() const {
  const Values windows = map_to_vector(starts, [&](Value *start) { return loadWindow(start); });
  return map_to_vector(seq(plan.access.fields), [&](unsigned field) {
    Value *own =
        builder.CreateAdd(offsets, ConstantInt::get(offsets->getType(), field * plan.access.bytes));
    return concatenate(
        builder, map_to_vector(zip(windows, split(builder, own, lanes)), [&](const auto &part) {
          return lookUp(std::get<0>(part), std::get<1>(part));
        }));
  });
}

} // namespace cucc::codegen
