// The loop's counter picks the lane, so wide operands and results go through memory.

#include "codegen/simd/widen/LaneLoop.h"

#include "codegen/simd/widen/Address.h"

using namespace llvm;

namespace cucc::codegen {
namespace {

/// A loop over all lanes is unrolled if it has at most this many instructions.
constexpr unsigned kMaxUnrolledBody = 17;

/// A wide value in memory. Where `lane` is null, the whole value is written or read.
class LaneBuffer {
public:
  LaneBuffer(Gang &gang, Type *scalar) : gang(gang), builder(gang.builder), scalar(scalar) {
    for (const unsigned index : seq(partCount(scalar)))
      parts.emplace_back(gang, partType(scalar, index));
    if (!gang.wideType(scalar)->isVectorTy())
      return;
    // The elements of a vector are packed, so each must fill whole bytes to have an address.
    const unsigned bits = gang.layout.getTypeAllocSizeInBits(scalar);
    stored = gang.layout.getTypeSizeInBits(scalar) == bits ? scalar : builder.getIntNTy(bits);
    memory = gang.variable(gang.wideType(stored));
  }

  void write(Value *value, Value *lane) const {
    for (const auto &[index, part] : enumerate(parts))
      part.write(getPart(builder, value, index), lane);
    if (memory)
      builder.CreateAlignedStore(convert(value, stored), address(lane), alignment(lane));
  }

  Value *read(Value *lane) const {
    if (!memory)
      return makeFromParts(builder, lane ? scalar : gang.wideType(scalar),
                           [&](unsigned index) { return parts[index].read(lane); });
    Type *type = lane ? stored : gang.wideType(stored);
    return convert(builder.CreateAlignedLoad(type, address(lane), alignment(lane)), scalar);
  }

private:
  /// Pads the bits of each element to the type `to`, or drops the padding.
  Value *convert(Value *value, Type *to) const {
    if (stored == scalar)
      return value;
    Type *from = value->getType();
    auto asBits = [&](Type *type) {
      return from->getWithNewType(builder.getIntNTy(type->getScalarSizeInBits()));
    };
    Value *bits = builder.CreateZExtOrTrunc(builder.CreateBitCast(value, asBits(from)), asBits(to));
    return builder.CreateBitCast(bits, from->getWithNewType(to));
  }

  Align alignment(const Value *lane) const { return lane ? Align(1) : memory->getAlign(); }

  Value *address(Value *lane) const {
    return lane ? builder.CreateInBoundsGEP(stored, memory, lane) : memory;
  }

  Gang &gang;
  IRBuilder<> &builder;
  Type *scalar, *stored = nullptr;
  AllocaInst *memory = nullptr;
  std::vector<LaneBuffer> parts;
};

/// Prepares the operand `scalar` before the loop, and returns a function that reads one lane of it
/// inside the loop.
std::function<Value *(Value *)> laneReader(Gang &gang, Value *scalar) {
  if (gang.isUniform(scalar))
    return [value = gang.mapped(scalar)](Value *) { return value; };
  // An index is smaller than a pointer, and its base still tells LLVM which object is accessed.
  std::optional<IndexedAddress> address;
  if (scalar->getType()->isPointerTy())
    address.emplace(gang, scalar);
  const LaneBuffer buffer(gang, address ? address->indices->getType()->getScalarType()
                                        : scalar->getType());
  buffer.write(address ? address->indices : gang.wide(scalar), nullptr);
  return [&gang, address, buffer](Value *lane) {
    return address ? address->at(gang.builder, buffer.read(lane)) : buffer.read(lane);
  };
}

} // namespace

Value *forEachLane(Gang &gang, ArrayRef<Value *> operands, Type *result,
                   function_ref<Value *(ArrayRef<Value *>)> body) {
  IRBuilder<> &builder = gang.builder;
  const auto readers =
      map_to_vector(operands, [&](Value *operand) { return laneReader(gang, operand); });
  std::optional<LaneBuffer> output;
  if (!result->isVoidTy())
    output.emplace(gang, result);

  // With a full mask, `progress` is the next lane. Otherwise it has a bit for each lane to come.
  const bool counts = isFull(gang.mask);
  AllocaInst *progress = gang.variable(builder.getInt64Ty());
  builder.CreateStore(counts ? builder.getInt64(0)
                             : builder.CreateZExt(gang.bits(gang.mask), builder.getInt64Ty()),
                      progress);
  BranchInst *backEdge = gang.emitLoop("lane", [&] {
    Value *now = gang.read(progress), *one = builder.getInt64(1);
    Value *lane =
        counts ? now : builder.CreateBinaryIntrinsic(Intrinsic::cttz, now, builder.getTrue());
    Value *value = body(map_to_vector(readers, [&](const auto &read) { return read(lane); }));
    if (output)
      output->write(value, lane);
    Value *next =
        counts ? builder.CreateAdd(now, one) : builder.CreateAnd(now, builder.CreateSub(now, one));
    builder.CreateStore(next, progress);
    return builder.CreateICmpNE(next, builder.getInt64(counts ? gang.width : 0));
  });

  const BasicBlock &loop = *backEdge->getParent();
  if (counts && loop.size() <= kMaxUnrolledBody && none_of(loop, IsaPred<CallInst>)) {
    LLVMContext &context = builder.getContext();
    MDNode *unroll = MDNode::get(context, MDString::get(context, "llvm.loop.unroll.full"));
    backEdge->setMetadata(LLVMContext::MD_loop,
                          makePostTransformationMetadata(context, nullptr, {}, unroll));
  }
  return output ? output->read(nullptr) : nullptr;
}

Value *replicate(Gang &gang, Instruction &instruction) {
  Type *result = instruction.use_empty() ? gang.builder.getVoidTy() : instruction.getType();
  return forEachLane(gang, to_vector(instruction.operand_values()), result,
                     [&](ArrayRef<Value *> operands) {
                       Instruction *copy = instruction.clone();
                       llvm::copy(operands, copy->op_begin());
                       return gang.builder.Insert(copy);
                     });
}

} // namespace cucc::codegen
