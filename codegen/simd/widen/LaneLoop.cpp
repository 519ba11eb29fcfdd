// The loop's counter picks the lane, so wide operands and results go through memory.

#include "codegen/simd/widen/LaneLoop.h"

#include "codegen/ir/MemoryOperands.h"
#include "codegen/ir/PortableIr.h"
#include "codegen/simd/widen/Address.h"
#include "codegen/simd/widen/Routines.h"

#include <llvm/Support/FormatVariadic.h>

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

/// An operand of a loop over lanes, in the gang's code.
struct Operand {
  explicit Operand(Value *vector) : value(vector), laneType(vector->getType()->getScalarType()) {}
  Operand(Gang &gang, Value *scalar) : value(gang.mapped(scalar)) {
    if (gang.isUniform(scalar))
      return;
    // An index is smaller than a pointer, and its base still tells LLVM which object is accessed.
    if (scalar->getType()->isPointerTy())
      value = address.emplace(gang, scalar).indices;
    laneType = address ? value->getType()->getScalarType() : scalar->getType();
  }

  Value *value;
  Type *laneType = nullptr; ///< The type of a lane of `value`, or null if `value` is uniform.
  std::optional<IndexedAddress> address; ///< If it is set, `value` stands for its indices.
};

/// Prepares `operand` before the loop, and returns a function that reads one lane of it inside the
/// loop.
std::function<Value *(Value *)> laneReader(Gang &gang, const Operand &operand) {
  if (!operand.laneType)
    return [&operand](Value *) { return operand.value; };
  const LaneBuffer buffer(gang, operand.laneType);
  buffer.write(operand.value, nullptr);
  return [&gang, &operand, buffer](Value *lane) {
    Value *value = buffer.read(lane);
    return operand.address ? operand.address->at(gang.builder, value) : value;
  };
}

SmallVector<Operand> operandsFor(Gang &gang, ArrayRef<Value *> scalars) {
  return map_to_vector(scalars, [&](Value *scalar) { return Operand(gang, scalar); });
}

Value *emitLaneLoop(Gang &gang, ArrayRef<Operand> operands, Type *result,
                    function_ref<Value *(ArrayRef<Value *>)> body) {
  IRBuilder<> &builder = gang.builder;
  const auto readers =
      map_to_vector(operands, [&](const Operand &operand) { return laneReader(gang, operand); });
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

} // namespace

std::string operationOf(Instruction &instruction) {
  const auto describe = [&](const auto &access, unsigned ordering, unsigned detail = 0) {
    // In a routine, relax-gang-atomics could not see that the memory is the block's own.
    return isBlockPrivate(pointerOf(instruction))
               ? std::string()
               : formatv("{0} {1} {2}.{3}.{4}.{5}.{6}", access.getOpcodeName(), *access.getType(),
                         access.getAlign().value(), access.isVolatile(),
                         unsigned(access.getSyncScopeID()), ordering, detail)
                     .str();
  };
  if (const auto *load = dyn_cast<LoadInst>(&instruction))
    return describe(*load, unsigned(load->getOrdering()));
  if (const auto *store = dyn_cast<StoreInst>(&instruction))
    return describe(*store, unsigned(store->getOrdering()));
  if (const auto *update = dyn_cast<AtomicRMWInst>(&instruction))
    return describe(*update, unsigned(update->getOrdering()), update->getOperation());
  if (const auto *swap = dyn_cast<AtomicCmpXchgInst>(&instruction))
    return describe(*swap, unsigned(swap->getSuccessOrdering()),
                    2 * unsigned(swap->getFailureOrdering()) + swap->isWeak());
  return "";
}

Value *forEachLane(Gang &gang, ArrayRef<Value *> operands, Type *result,
                   function_ref<Value *(ArrayRef<Value *>)> body) {
  return emitLaneLoop(gang, operandsFor(gang, operands), result, body);
}

Value *forEachWideLane(Gang &gang, ArrayRef<Value *> vectors, Type *result,
                       function_ref<Value *(ArrayRef<Value *>)> body) {
  return emitLaneLoop(gang, to_vector_of<Operand>(vectors), result, body);
}

Value *replicate(Gang &gang, Instruction &instruction) {
  Type *result = instruction.use_empty() ? gang.builder.getVoidTy() : instruction.getType();
  SmallVector<Operand> operands = operandsFor(gang, to_vector(instruction.operand_values()));
  auto emit = [&] {
    return emitLaneLoop(gang, operands, result, [&](ArrayRef<Value *> lanes) {
      Instruction *copy = instruction.clone();
      llvm::copy(lanes, copy->op_begin());
      return gang.builder.Insert(copy);
    });
  };
  Routine routine{operationOf(instruction)};
  if (routine.name.empty())
    return emit();

  routine.name += formatv(" to {0}", *result);
  SmallVector<Value **> inputs;
  for (Operand &operand : operands) {
    inputs.push_back(&operand.value);
    routine.name += operand.laneType ? " wide" : " uniform";
    if (!operand.address || !operand.address->base)
      continue;
    inputs.push_back(&operand.address->base);
    routine.name += formatv(" scale {0}", operand.address->scale);
  }
  const Values results = callRoutine(
      gang, routine, to_vector(make_pointee_range(inputs)), [&](ArrayRef<Value *> parameters) {
        for (const auto &[input, parameter] : zip(inputs, parameters))
          *input = parameter;
        Value *wide = emit();
        return wide ? Values{wide} : Values();
      });
  return results.empty() ? nullptr : results.front();
}

} // namespace cucc::codegen
