// The state of widening one region: what each scalar value has become, and which lanes are on.
//
// A uniform value stays scalar. Any other becomes *wide*: a vector with an element for each lane,
// or for an aggregate or a short vector, an aggregate of such vectors. Lanes that are off compute
// along, and only effects are masked.
#pragma once

#include "codegen/simd/analysis/Divergence.h"
#include "codegen/simd/analysis/RankValues.h"
#include "codegen/target/Target.h"

#include <llvm/ADT/SmallVectorExtras.h>

namespace cucc::codegen {

/// The number of elements of an aggregate or a short vector, or 0 for any other type.
unsigned partCount(llvm::Type *type);
llvm::Type *partType(llvm::Type *type, unsigned index);
llvm::Value *getPart(llvm::IRBuilder<> &builder, llvm::Value *whole, unsigned index);
llvm::Value *makeFromParts(llvm::IRBuilder<> &builder, llvm::Type *type,
                           llvm::function_ref<llvm::Value *(unsigned index)> part);

class Gang {
public:
  /// `wide` has the region's parameters, but is given the gang's index in place of a rank.
  Gang(const Divergence &divergence, const Target &target, llvm::Function &wide);

  const Divergence &divergence;
  const Target &target;
  const unsigned width;
  const llvm::DataLayout &layout;
  llvm::IRBuilder<> builder;
  RankValues rankValues;
  /// The lanes that are on: at least one, wherever an instruction could fault.
  llvm::Value *mask;

  bool isUniform(const llvm::Value *value) const { return divergence.isUniform(value); }
  llvm::Type *wideType(llvm::Type *scalar) const;

  /// Records what `scalar` has become.
  void define(llvm::Value *scalar, llvm::Value *result) { values[scalar] = result; }
  llvm::Value *wide(llvm::Value *scalar);
  /// Scalar code for one lane of a value, where that is cheaper than taking it from the vector.
  llvm::Value *lane(llvm::Value *scalar, unsigned index);
  llvm::Value *uniform(llvm::Value *scalar) { return lane(scalar, 0); }
  /// A copy of `instruction` whose operands are what `operand` makes of them.
  llvm::Instruction *clone(const llvm::Instruction &instruction,
                           llvm::function_ref<llvm::Value *(llvm::Value *)> operand);

  llvm::Value *splat(llvm::Value *scalar);
  llvm::Value *extract(llvm::Value *wide, llvm::Value *lane, llvm::Type *scalar);
  llvm::Value *select(llvm::Value *lanes, llvm::Value *on, llvm::Value *off);
  /// Many lanes of a vector, which are cheaper to store and load than to extract.
  llvm::SmallVector<llvm::Value *> throughMemory(llvm::Value *vector,
                                                 llvm::ArrayRef<llvm::Value *> indices);
  /// Lanes `first` to `first + count` of a vector.
  llvm::Value *slice(llvm::Value *vector, unsigned first, unsigned count);
  llvm::Value *concatenate(llvm::ArrayRef<llvm::Value *> vectors);
  /// The vector of `element` whose lanes are what `value` makes of their indices.
  llvm::Constant *pattern(llvm::Type *element, llvm::function_ref<int64_t(unsigned)> value) const;

  static bool isFull(const llvm::Value *lanes);
  llvm::Constant *fullMask() const;
  llvm::Value *bits(llvm::Value *lanes);
  llvm::Value *any(llvm::Value *lanes);
  llvm::Value *all(llvm::Value *lanes);
  /// The index of a lane that is on.
  llvm::Value *firstLane();
  /// The lanes that are on and satisfy `condition`, which the others may have left undefined.
  llvm::Value *onAnd(llvm::Value *condition);

  llvm::BasicBlock *newBlock(const llvm::Twine &name);
  void continueIn(llvm::BasicBlock *block);
  /// A stack slot, which the optimiser turns into SSA form where it can.
  llvm::AllocaInst *variable(llvm::Type *type);
  /// Branches on `condition`, which is likely if `expected`. Both arms give a value or neither.
  llvm::Value *emitIfElse(llvm::Value *condition, llvm::function_ref<llvm::Value *()> then,
                          llvm::function_ref<llvm::Value *()> otherwise, bool expected = true);
  /// A value to hand to each lane: `value` is wide, or else already of `type` and the same for all.
  struct PerLane {
    llvm::Value *value;
    llvm::Type *type;
  };
  PerLane perLane(llvm::Value *scalar) {
    return {isUniform(scalar) ? uniform(scalar) : wide(scalar), scalar->getType()};
  }
  /// Emits a loop over the lanes that are on. `body` is given the lane's `operands` and returns its
  /// result, of type `result`, which is collected into a wide value.
  llvm::Value *forEachLane(llvm::ArrayRef<PerLane> operands, llvm::Type *result,
                           llvm::function_ref<llvm::Value *(llvm::ArrayRef<llvm::Value *>)> body);

private:
  llvm::Value *firstRank;
  llvm::DenseMap<llvm::Value *, llvm::Value *> values;
  /// Valid only in the block where they were made.
  llvm::DenseMap<std::pair<llvm::Value *, unsigned>, llvm::Value *> lanes;
};

/// Runs `instruction` as it is, for each lane that is on.
llvm::Value *replicate(Gang &gang, llvm::Instruction &instruction);

// Each of these emits one kind of instruction for the gang and returns its result, if any.
llvm::Value *widenArithmetic(Gang &gang, llvm::Instruction &instruction);
llvm::Value *widenLoad(Gang &gang, llvm::LoadInst &load);
void widenStore(Gang &gang, llvm::StoreInst &store);
void widenPrefetch(Gang &gang, llvm::CallInst &call);
llvm::Value *widenAtomicUpdate(Gang &gang, llvm::AtomicRMWInst &update);
llvm::Value *widenCollective(Gang &gang, llvm::CallInst &call);

} // namespace cucc::codegen
