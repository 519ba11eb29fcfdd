#include "codegen/ir/Vectors.h"

#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/Analysis/VectorUtils.h>

using namespace llvm;

namespace cucc::codegen {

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
  for (const unsigned index : seq(partCount(type)))
    whole = type->isVectorTy() ? builder.CreateInsertElement(whole, part(index), index)
                               : builder.CreateInsertValue(whole, part(index), index);
  return whole;
}

/// Whether, for each scalar type in `type`, a vector has the same memory layout as an array.
static bool isPacked(const DataLayout &layout, Type *type) {
  if (type->isAggregateType() || type->isVectorTy())
    return all_of(type->subtypes(), [&](Type *part) { return isPacked(layout, part); });
  return layout.getTypeSizeInBits(type) == layout.getTypeAllocSizeInBits(type) &&
         layout.getTypeStoreSize(type) <= 8;
}

bool hasVectorForm(const Instruction &access) {
  return !access.isAtomic() && isPacked(access.getDataLayout(), getLoadStoreType(&access));
}

Value *slice(IRBuilder<> &builder, Value *vector, unsigned first, unsigned count) {
  if (count == partCount(vector->getType()))
    return vector;
  return builder.CreateShuffleVector(vector, createSequentialMask(first, count, 0));
}

SmallVector<Value *> split(IRBuilder<> &builder, Value *vector, unsigned count) {
  return map_to_vector(seq(partCount(vector->getType()) / count), [&](unsigned index) {
    return slice(builder, vector, index * count, count);
  });
}

Value *concatenate(IRBuilder<> &builder, ArrayRef<Value *> vectors) {
  return vectors.size() == 1 ? vectors.front() : concatenateVectors(builder, vectors);
}

} // namespace cucc::codegen
