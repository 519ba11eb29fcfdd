#include "codegen/simd/widen/Gang.h"

#include "codegen/simd/kernel/Instructions.h"

#include <llvm/Analysis/ConstantFolding.h>
#include <llvm/Analysis/VectorUtils.h>
#include <llvm/IR/MDBuilder.h>
#include <llvm/IR/PatternMatch.h>

using namespace llvm;
using namespace llvm::PatternMatch;

namespace cucc::codegen {
namespace {

/// A wide value in memory, so that a lane can be picked by a variable.
class LaneBuffer {
public:
  LaneBuffer(Gang &gang, Type *scalar) : gang(gang), scalar(scalar) {
    for (unsigned index = 0; index < partCount(scalar); ++index)
      parts.emplace_back(gang, partType(scalar, index));
    if (parts.empty() && !scalar->isAggregateType())
      memory = gang.variable(gang.wideType(stored()));
  }

  /// Of the whole wide value if `lane` is null.
  void write(Value *value, Value *lane) const {
    IRBuilder<> &builder = gang.builder;
    for (const auto &[index, part] : enumerate(parts))
      part.write(getPart(builder, value, index), lane);
    if (memory)
      builder.CreateAlignedStore(convert(value, stored()), address(lane), alignment(lane));
  }

  Value *read(Value *lane) const {
    IRBuilder<> &builder = gang.builder;
    if (!memory)
      return makeFromParts(builder, lane ? scalar : gang.wideType(scalar),
                           [&](unsigned index) { return parts[index].read(lane); });
    return convert(builder.CreateAlignedLoad(lane ? stored() : gang.wideType(stored()),
                                             address(lane), alignment(lane)),
                   scalar);
  }

private:
  /// The elements of a vector are packed, so they must fill whole, addressable units.
  Type *stored() const {
    return gang.layout.getTypeSizeInBits(scalar) == gang.layout.getTypeAllocSizeInBits(scalar)
               ? scalar
               : gang.builder.getIntNTy(gang.layout.getTypeAllocSizeInBits(scalar));
  }

  Value *convert(Value *value, Type *to) const {
    if (stored() == scalar)
      return value;
    IRBuilder<> &builder = gang.builder;
    auto asBits = [&](Type *element) {
      return value->getType()->getWithNewType(builder.getIntNTy(element->getScalarSizeInBits()));
    };
    Value *bits = builder.CreateBitCast(value, asBits(value->getType()));
    return builder.CreateBitCast(builder.CreateZExtOrTrunc(bits, asBits(to)),
                                 value->getType()->getWithNewType(to));
  }

  Align alignment(const Value *lane) const { return lane ? Align(1) : memory->getAlign(); }

  Value *address(Value *lane) const {
    return lane ? gang.builder.CreateInBoundsGEP(stored(), memory, lane) : memory;
  }

  Gang &gang;
  Type *scalar;
  AllocaInst *memory = nullptr;
  std::vector<LaneBuffer> parts;
};

constexpr unsigned kShortLoop = 16;

MDNode *unrollHint(LLVMContext &context) {
  MDNode *hint = MDNode::getDistinct(
      context, {nullptr, MDNode::get(context, MDString::get(context, "llvm.loop.unroll.full"))});
  hint->replaceOperandWith(0, hint);
  return hint;
}

bool isCheapInScalar(const Instruction &instruction) {
  return instruction.getType()->isIntOrPtrTy() && isPure(instruction) &&
         (!instruction.isIntDivRem() || isa<Constant>(instruction.getOperand(1)));
}

} // namespace

unsigned partCount(Type *type) {
  if (auto *vector = dyn_cast<FixedVectorType>(type))
    return vector->getNumElements();
  if (type->isArrayTy())
    return type->getArrayNumElements();
  return type->isStructTy() ? type->getStructNumElements() : 0;
}

Type *partType(Type *type, unsigned index) {
  return type->getContainedType(type->isStructTy() ? index : 0);
}

Value *getPart(IRBuilder<> &builder, Value *whole, unsigned index) {
  return whole->getType()->isVectorTy() ? builder.CreateExtractElement(whole, index)
                                        : builder.CreateExtractValue(whole, index);
}

Value *makeFromParts(IRBuilder<> &builder, Type *type, function_ref<Value *(unsigned)> part) {
  Value *whole = PoisonValue::get(type);
  for (unsigned index = 0; index < partCount(type); ++index) {
    Value *value = part(index);
    whole = type->isVectorTy() ? builder.CreateInsertElement(whole, value, index)
                               : builder.CreateInsertValue(whole, value, index);
  }
  return whole;
}

Gang::Gang(const Divergence &divergence, const Target &target, Function &wide)
    : divergence(divergence), target(target), width(divergence.width), layout(wide.getDataLayout()),
      builder(BasicBlock::Create(wide.getContext(), "start", &wide)),
      rankValues(divergence.flow.region), mask(fullMask()),
      firstRank(builder.CreateShl(wide.getArg(divergence.flow.region.rank()->getArgNo()),
                                  Log2_32(width), "first_rank", true, true)) {
  const Region &region = divergence.flow.region;
  for (const auto &[scalar, parameter] : zip(region.function().args(), wide.args()))
    values[&scalar] = &parameter;
  values[region.rank()] = builder.CreateAdd(
      splat(firstRank), pattern(builder.getInt32Ty(), [](unsigned lane) { return lane; }), "rank");
}

Type *Gang::wideType(Type *scalar) const {
  if (auto *structure = dyn_cast<StructType>(scalar))
    return StructType::get(
        scalar->getContext(),
        map_to_vector(structure->elements(), [&](Type *part) { return wideType(part); }));
  if (scalar->isArrayTy() || scalar->isVectorTy())
    return ArrayType::get(wideType(partType(scalar, 0)), partCount(scalar));
  return FixedVectorType::get(scalar, width);
}

Value *Gang::wide(Value *scalar) {
  return isUniform(scalar) ? splat(uniform(scalar)) : values.at(scalar);
}

Value *Gang::lane(Value *scalar, unsigned index) {
  if (isUniform(scalar))
    return values.lookup_or(scalar, scalar);
  if (Value *known = lanes.lookup({scalar, index}))
    return known;
  auto *instruction = dyn_cast<Instruction>(scalar);
  Value *result = nullptr;
  if (!instruction) {
    result = builder.CreateAdd(firstRank, builder.getInt32(index));
  } else if (!isCheapInScalar(*instruction) ||
             (divergence.shapeOf(scalar).isVarying() && rankValues.of(scalar).empty())) {
    result = extract(values.at(scalar), builder.getInt32(index), scalar->getType());
  } else {
    result = clone(*instruction, [&](Value *operand) { return lane(operand, index); });
  }
  return lanes[{scalar, index}] = result;
}

// What the flags promise need not hold in lanes that are off, so the copy has none. It must still
// do what shapes assume of it there.
Instruction *Gang::clone(const Instruction &instruction, function_ref<Value *(Value *)> operand) {
  const auto operands =
      map_to_vector(instruction.operands(), [&](Value *each) { return operand(each); });
  Instruction *copy = nullptr;
  if (match(&instruction, m_DisjointOr(m_Value(), m_Value()))) {
    copy = BinaryOperator::CreateAdd(operands[0], operands[1]);
  } else if (match(&instruction, m_NNegZExt(m_Value()))) {
    copy = new SExtInst(operands[0], operands[0]->getType()->getWithNewType(instruction.getType()));
  } else {
    copy = instruction.clone();
    for (const auto &[index, value] : enumerate(operands))
      copy->setOperand(index, value);
    copy->dropPoisonGeneratingAnnotations();
  }
  return builder.Insert(copy, instruction.getName());
}

Value *Gang::splat(Value *scalar) {
  Type *type = scalar->getType();
  if (!type->isAggregateType() && !type->isVectorTy())
    return builder.CreateVectorSplat(width, scalar);
  return makeFromParts(builder, wideType(type),
                       [&](unsigned index) { return splat(getPart(builder, scalar, index)); });
}

Value *Gang::extract(Value *wide, Value *lane, Type *scalar) {
  if (wide->getType()->isVectorTy())
    return builder.CreateExtractElement(wide, lane);
  return makeFromParts(builder, scalar, [&](unsigned index) {
    return extract(getPart(builder, wide, index), lane, partType(scalar, index));
  });
}

Value *Gang::select(Value *lanes, Value *on, Value *off) {
  if (isFull(lanes))
    return on;
  if (on->getType()->isVectorTy())
    return builder.CreateSelect(lanes, on, off);
  return makeFromParts(builder, on->getType(), [&](unsigned index) {
    Value *part = getPart(builder, on, index);
    return select(lanes, part, getPart(builder, off, index));
  });
}

SmallVector<Value *> Gang::throughMemory(Value *vector, ArrayRef<Value *> indices) {
  Type *element = vector->getType()->getScalarType();
  AllocaInst *memory = variable(vector->getType());
  // Volatile, or the optimiser would make extractions of them again.
  builder.CreateAlignedStore(vector, memory, memory->getAlign(), /*isVolatile=*/true);
  return map_to_vector(indices, [&](Value *index) -> Value * {
    return builder.CreateLoad(element, builder.CreateInBoundsGEP(element, memory, index));
  });
}

Value *Gang::slice(Value *vector, unsigned first, unsigned count) {
  if (count == partCount(vector->getType()))
    return vector;
  return builder.CreateShuffleVector(vector, createSequentialMask(first, count, 0));
}

Value *Gang::concatenate(ArrayRef<Value *> vectors) {
  return vectors.size() == 1 ? vectors.front() : concatenateVectors(builder, vectors);
}

Constant *Gang::pattern(Type *element, function_ref<int64_t(unsigned)> value) const {
  return ConstantVector::get(map_to_vector(seq(width), [&](unsigned lane) {
    return ConstantInt::get(element, value(lane), /*IsSigned=*/true, /*ImplicitTrunc=*/true);
  }));
}

bool Gang::isFull(const Value *lanes) {
  const auto *constant = dyn_cast<Constant>(lanes);
  return constant && constant->isAllOnesValue();
}

Constant *Gang::fullMask() const {
  return Constant::getAllOnesValue(wideType(Type::getInt1Ty(builder.getContext())));
}

Value *Gang::bits(Value *lanes) {
  Type *type = builder.getIntNTy(partCount(lanes->getType()));
  if (auto *constant = dyn_cast<Constant>(lanes))
    return ConstantFoldCastOperand(Instruction::BitCast, constant, type, layout);
  return builder.CreateBitCast(lanes, type);
}

Value *Gang::any(Value *lanes) { return builder.CreateIsNotNull(bits(lanes)); }

Value *Gang::all(Value *lanes) {
  Value *word = bits(lanes);
  return builder.CreateICmpEQ(word, Constant::getAllOnesValue(word->getType()));
}

Value *Gang::firstLane() {
  return builder.CreateZExtOrTrunc(
      builder.CreateBinaryIntrinsic(Intrinsic::cttz, bits(mask), builder.getTrue()),
      builder.getInt32Ty());
}

Value *Gang::onAnd(Value *condition) {
  return select(mask, condition, Constant::getNullValue(condition->getType()));
}

BasicBlock *Gang::newBlock(const Twine &name) {
  return BasicBlock::Create(builder.getContext(), name, builder.GetInsertBlock()->getParent());
}

void Gang::continueIn(BasicBlock *block) {
  block->moveAfter(builder.GetInsertBlock());
  builder.SetInsertPoint(block);
  lanes.clear();
}

AllocaInst *Gang::variable(Type *type) {
  BasicBlock &start = builder.GetInsertBlock()->getParent()->getEntryBlock();
  AllocaInst *slot = IRBuilder<>(&start, start.begin()).CreateAlloca(type);
  slot->setAlignment(std::min(slot->getAlign(), Align(target.vectorBits() / 8)));
  return slot;
}

Value *Gang::emitIfElse(Value *condition, function_ref<Value *()> then,
                        function_ref<Value *()> otherwise, bool expected) {
  if (const auto *constant = dyn_cast<ConstantInt>(condition))
    return constant->isOne() ? then() : otherwise();
  BasicBlock *arms[] = {newBlock("then"), newBlock("else")}, *join = newBlock("join");
  builder.CreateCondBr(condition, arms[0], arms[1],
                       expected ? MDBuilder(builder.getContext()).createBranchWeights(15, 1)
                                : nullptr);
  Value *results[2];
  for (const auto &[arm, result, emit] : zip(arms, results, std::array{then, otherwise})) {
    continueIn(arm);
    result = emit();
    arm = builder.GetInsertBlock();
    builder.CreateBr(join);
  }
  continueIn(join);
  if (!results[0])
    return nullptr;
  PHINode *phi = builder.CreatePHI(results[0]->getType(), 2);
  for (const auto &[arm, result] : zip(arms, results))
    phi->addIncoming(result, arm);
  return phi;
}

Value *Gang::forEachLane(ArrayRef<PerLane> operands, Type *result,
                         function_ref<Value *(ArrayRef<Value *>)> body) {
  std::vector<std::optional<LaneBuffer>> inputs(operands.size());
  for (const auto &[operand, input] : zip(operands, inputs))
    if (operand.value->getType() != operand.type)
      input.emplace(*this, operand.type).write(operand.value, nullptr);
  std::optional<LaneBuffer> output;
  if (!result->isVoidTy())
    output.emplace(*this, result);

  const bool counted = isFull(mask);
  Value *first =
      counted ? builder.getInt64(0) : builder.CreateZExt(bits(mask), builder.getInt64Ty());
  BasicBlock *before = builder.GetInsertBlock(), *loop = newBlock("lane"),
             *done = newBlock("lanes_done");
  builder.CreateBr(loop);
  continueIn(loop);
  PHINode *progress = builder.CreatePHI(first->getType(), 2);
  Value *index = counted
                     ? static_cast<Value *>(progress)
                     : builder.CreateBinaryIntrinsic(Intrinsic::cttz, progress, builder.getTrue());
  SmallVector<Value *> scalars;
  for (const auto &[operand, input] : zip(operands, inputs))
    scalars.push_back(input ? input->read(index) : operand.value);
  Value *value = body(scalars);
  if (output)
    output->write(value, index);

  Value *one = builder.getInt64(1);
  Value *next = counted ? builder.CreateAdd(progress, one)
                        : builder.CreateAnd(progress, builder.CreateSub(progress, one));
  progress->addIncoming(first, before);
  progress->addIncoming(next, builder.GetInsertBlock());
  BranchInst *again = builder.CreateCondBr(
      builder.CreateICmpEQ(next, builder.getInt64(counted ? width : 0)), done, loop);
  if (counted && loop->size() <= kShortLoop && none_of(*loop, IsaPred<CallInst>))
    again->setMetadata(LLVMContext::MD_loop, unrollHint(builder.getContext()));
  continueIn(done);
  return output ? output->read(nullptr) : nullptr;
}

} // namespace cucc::codegen
