#include "codegen/simd/widen/Gang.h"

#include "codegen/simd/kernel/Instructions.h"

#include <llvm/Analysis/ConstantFolding.h>
#include <llvm/IR/MDBuilder.h>
#include <llvm/IR/PatternMatch.h>
#include <llvm/Support/SaveAndRestore.h>

using namespace llvm;
using namespace llvm::PatternMatch;

namespace cucc::codegen {

static bool isCheapAsScalar(const Instruction &instruction) {
  return instruction.getType()->isIntOrPtrTy() && isPure(instruction) &&
         (!instruction.isIntDivRem() || isa<Constant>(instruction.getOperand(1)));
}

bool isFull(const Value *lanes) {
  const auto *constant = dyn_cast<Constant>(lanes);
  return constant && constant->isAllOnesValue();
}

Gang::Gang(const Divergence &divergence, const Target &target, Function &wide)
    : divergence(divergence), target(target), width(divergence.width), layout(wide.getDataLayout()),
      builder(BasicBlock::Create(wide.getContext(), "start", &wide)), mask(divergence.allLanes()),
      isRare(divergence.flow.region.variant == Region::Variant::Edge) {
  for (const auto &[scalar, parameter] : zip(divergence.flow.function.args(), wide.args())) {
    parameter.setName(scalar.getName());
    define(&scalar, &parameter);
  }
  Value *rank = divergence.flow.region.rank();
  firstRank = mapped(rank);
  define(rank,
         builder.CreateAdd(splat(firstRank), constant(rank->getType(), std::identity()), "rank"));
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
  return isUniform(scalar) ? splat(mapped(scalar)) : values.at(scalar);
}

Value *Gang::lane(Value *scalar, unsigned index) {
  if (isUniform(scalar))
    return mapped(scalar);
  if (Value *known = knownLanes.lookup({scalar, index}))
    return known;
  auto *instruction = dyn_cast<Instruction>(scalar);
  Value *result = nullptr;
  if (!instruction) // Of the parameters, only the rank varies.
    result = builder.CreateAdd(firstRank, builder.getInt32(index));
  else if (isCheapAsScalar(*instruction) &&
           (!divergence.shapeOf(scalar).isVarying() || !divergence.rankValues.of(scalar).empty()))
    result = clone(*instruction, [&](Value *operand) { return lane(operand, index); });
  else
    result = extract(values.at(scalar), builder.getInt32(index), scalar->getType());
  return knownLanes[{scalar, index}] = result;
}

// Flags such as nsw need not hold in inactive lanes, so the copy has none. Where the shape analysis
// relies on a flag, the copy uses an opcode that gives the same shape in every lane: `add` for a
// disjoint `or`, and `sext` for `zext nneg`.
Instruction *Gang::clone(const Instruction &instruction, function_ref<Value *(Value *)> operand) {
  const auto operands = map_to_vector(instruction.operands(), operand);
  Instruction *copy = nullptr;
  if (match(&instruction, m_DisjointOr(m_Value(), m_Value()))) {
    copy = BinaryOperator::CreateAdd(operands[0], operands[1]);
  } else if (match(&instruction, m_NNegZExt(m_Value()))) {
    copy = new SExtInst(operands[0], operands[0]->getType()->getWithNewType(instruction.getType()));
  } else {
    copy = instruction.clone();
    llvm::copy(operands, copy->op_begin());
    copy->dropPoisonGeneratingAnnotations();
  }
  return builder.Insert(copy, instruction.getName());
}

Value *Gang::splat(Value *scalar) {
  Type *type = wideType(scalar->getType());
  if (type->isVectorTy())
    return builder.CreateVectorSplat(width, scalar);
  return makeFromParts(builder, type,
                       [&](unsigned index) { return splat(getPart(builder, scalar, index)); });
}

Value *Gang::extract(Value *wide, Value *lane, Type *scalar) {
  if (wide->getType()->isVectorTy())
    return builder.CreateExtractElement(wide, lane);
  return makeFromParts(builder, scalar, [&](unsigned index) {
    return extract(getPart(builder, wide, index), lane, partType(scalar, index));
  });
}

Value *Gang::blend(Value *lanes, Value *inside, Value *outside) {
  if (isFull(lanes))
    return inside;
  if (inside->getType()->isVectorTy())
    return builder.CreateSelect(lanes, inside, outside);
  return makeFromParts(builder, inside->getType(), [&](unsigned index) {
    Value *part = getPart(builder, inside, index);
    return blend(lanes, part, getPart(builder, outside, index));
  });
}

Values Gang::extractViaMemory(Value *vector, ArrayRef<Value *> lanes) {
  Type *element = vector->getType()->getScalarType();
  AllocaInst *memory = variable(vector->getType());
  // The store is volatile, or else the optimiser would turn the loads back into extractions.
  builder.CreateAlignedStore(vector, memory, memory->getAlign(), /*isVolatile=*/true);
  return map_to_vector(lanes, [&](Value *lane) -> Value * {
    return builder.CreateLoad(element, builder.CreateInBoundsGEP(element, memory, lane));
  });
}

Constant *Gang::constant(Type *element, function_ref<int64_t(unsigned)> value) const {
  return ConstantVector::get(map_to_vector(seq(width), [&](unsigned lane) {
    return ConstantInt::get(element, value(lane), /*IsSigned=*/true, /*ImplicitTrunc=*/true);
  }));
}

Value *Gang::shuffle(Value *vector, function_ref<int(unsigned)> source) {
  return builder.CreateShuffleVector(vector, Constant::getNullValue(vector->getType()),
                                     map_to_vector(seq(width), source));
}

Value *Gang::bits(Value *lanes) {
  Type *type = builder.getIntNTy(partCount(lanes->getType()));
  if (auto *known = dyn_cast<Constant>(lanes))
    return ConstantFoldCastOperand(Instruction::BitCast, known, type, layout);
  return builder.CreateBitCast(lanes, type);
}

Value *Gang::any(Value *lanes) { return builder.CreateIsNotNull(bits(lanes)); }

Value *Gang::all(Value *lanes) {
  Value *word = bits(lanes);
  return builder.CreateICmpEQ(word, Constant::getAllOnesValue(word->getType()));
}

Value *Gang::firstActiveLane() {
  return builder.CreateZExtOrTrunc(
      builder.CreateBinaryIntrinsic(Intrinsic::cttz, bits(mask), builder.getTrue()),
      builder.getInt32Ty());
}

Value *Gang::activeWhere(Value *condition) {
  return blend(mask, condition, Constant::getNullValue(condition->getType()));
}

AllocaInst *Gang::variable(Type *type) {
  BasicBlock &start = builder.GetInsertBlock()->getParent()->getEntryBlock();
  AllocaInst *slot = IRBuilder<>(&start, start.begin()).CreateAlloca(type);
  slot->setAlignment(std::min(slot->getAlign(), Align(target.vectorBits / 8)));
  return slot;
}

Value *Gang::read(AllocaInst *variable) {
  return builder.CreateLoad(variable->getAllocatedType(), variable);
}

void Gang::emitIf(Value *condition, function_ref<void()> then, function_ref<void()> otherwise) {
  if (const auto *known = dyn_cast<ConstantInt>(condition)) {
    if (const auto arm = known->isOne() ? then : otherwise)
      arm();
    return;
  }
  BasicBlock *arms[] = {newBlock("then"), newBlock("else")}, *join = newBlock("join");
  builder.CreateCondBr(condition, arms[0], arms[1],
                       otherwise ? MDBuilder(builder.getContext()).createBranchWeights(15, 1)
                                 : nullptr);
  for (const auto &[block, emit] : zip(arms, std::array{then, otherwise})) {
    continueIn(block);
    if (emit)
      emit();
    builder.CreateBr(join);
  }
  continueIn(join);
}

void Gang::emitIfRarely(Value *condition, function_ref<void()> then) {
  BasicBlock *before = builder.GetInsertBlock();
  const SaveAndRestore rare(isRare, true);
  emitIf(condition, then);
  if (!isa<ConstantInt>(condition))
    before->getTerminator()->setMetadata(
        LLVMContext::MD_prof, MDBuilder(builder.getContext()).createUnlikelyBranchWeights());
}

Values Gang::emitChoice(Value *condition, function_ref<Values()> then,
                        function_ref<Values()> otherwise) {
  SmallVector<std::pair<Values, BasicBlock *>> arms;
  auto record = [&](const Values &results) {
    arms.emplace_back(results, builder.GetInsertBlock());
  };
  emitIf(condition, [&] { record(then()); }, [&] { record(otherwise()); });
  if (arms.size() == 1)
    return arms.front().first;
  return map_to_vector(enumerate(arms.front().first), [&](const auto &result) -> Value * {
    PHINode *phi = builder.CreatePHI(result.value()->getType(), 2);
    for (const auto &[results, block] : arms)
      phi->addIncoming(results[result.index()], block);
    return phi;
  });
}

BranchInst *Gang::emitLoop(const Twine &name, function_ref<Value *()> body) {
  BasicBlock *top = newBlock(name), *done = newBlock(name + ".done");
  builder.CreateBr(top);
  continueIn(top);
  BranchInst *backEdge = builder.CreateCondBr(body(), top, done);
  continueIn(done);
  return backEdge;
}

BasicBlock *Gang::newBlock(const Twine &name) {
  return BasicBlock::Create(builder.getContext(), name, builder.GetInsertBlock()->getParent());
}

void Gang::continueIn(BasicBlock *block) {
  block->moveAfter(builder.GetInsertBlock());
  builder.SetInsertPoint(block);
  knownLanes.clear();
}

} // namespace cucc::codegen
