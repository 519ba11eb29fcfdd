// The state of widening one region: what each scalar value has become, and which lanes are active.
//
// A uniform value stays scalar. Any other value becomes *wide*: a vector with an element for each
// lane. An aggregate or a short vector becomes an aggregate of such vectors. Inactive lanes compute
// along with the active ones, and only effects are masked.
#pragma once

#include "codegen/ir/Vectors.h"
#include "codegen/simd/analysis/Divergence.h"
#include "codegen/target/Target.h"

#include <llvm/ADT/SmallVectorExtras.h>

namespace cucc::codegen {

using Values = llvm::SmallVector<llvm::Value *>;

/// Whether the mask `lanes` is known to have every lane.
bool isFull(const llvm::Value *lanes);

class Gang {
public:
  /// `wide` is the function to emit into. It has the region's parameters, and its rank parameter is
  /// the rank of the gang's first lane.
  Gang(const Divergence &divergence, const Target &target, llvm::Function &wide);

  const Divergence &divergence;
  const Target &target;
  const unsigned width;
  const llvm::DataLayout &layout;
  llvm::IRBuilder<> builder;
  /// The active lanes. Wherever an instruction could fault, there is at least one.
  llvm::Value *mask;
  /// Whether the code being emitted seldom runs, so that its size matters more than its speed.
  bool isRare;

  // The forms of the region's values.

  bool isUniform(const llvm::Value *value) const { return divergence.isUniform(value); }
  llvm::Type *wideType(llvm::Type *scalar) const;
  /// Records that `scalar` has become `result`, which is wide unless `scalar` is uniform.
  void define(llvm::Value *scalar, llvm::Value *result) { values[scalar] = result; }
  /// Returns the value that `scalar` has become in the gang's code.
  llvm::Value *mapped(llvm::Value *scalar) const { return values.lookup_or(scalar, scalar); }
  llvm::Value *wide(llvm::Value *scalar);
  /// Emits one lane of `scalar`. The lane is recomputed in scalar code if that costs less than
  /// extracting it.
  llvm::Value *lane(llvm::Value *scalar, unsigned index);
  /// Emits a copy of `instruction`, with each of its operands mapped through `operand`.
  llvm::Instruction *clone(const llvm::Instruction &instruction,
                           llvm::function_ref<llvm::Value *(llvm::Value *)> operand);

  // Operations on wide values.

  llvm::Value *splat(llvm::Value *scalar);
  /// Extracts a lane from `wide`, which is the wide form of the type `scalar`.
  llvm::Value *extract(llvm::Value *wide, llvm::Value *lane, llvm::Type *scalar);
  /// Takes `inside` in `lanes`, and `outside` in the others.
  llvm::Value *blend(llvm::Value *lanes, llvm::Value *inside, llvm::Value *outside);
  /// Extracts lanes by storing `vector` and loading them, which is quicker if they are many.
  Values extractViaMemory(llvm::Value *vector, llvm::ArrayRef<llvm::Value *> lanes);
  /// The constant vector of `element` that has `value(lane)` in each lane.
  llvm::Constant *constant(llvm::Type *element, llvm::function_ref<int64_t(unsigned)> value) const;
  /// Emits a shuffle in which each lane takes the element `source(lane)` of `vector`. An index
  /// equal to `width` selects zero.
  llvm::Value *shuffle(llvm::Value *vector, llvm::function_ref<int(unsigned)> source);

  // Operations on masks.

  /// The mask as an integer, with one bit for each lane.
  llvm::Value *bits(llvm::Value *lanes);
  llvm::Value *any(llvm::Value *lanes);
  llvm::Value *all(llvm::Value *lanes);
  llvm::Value *firstActiveLane();
  /// The active lanes in which `condition` holds. `condition` may be poison in inactive lanes.
  llvm::Value *activeWhere(llvm::Value *condition);

  // Control flow in the gang's code.

  /// Creates a stack slot, which the optimiser turns into SSA form where it can.
  llvm::AllocaInst *variable(llvm::Type *type);
  llvm::Value *read(llvm::AllocaInst *variable);
  /// Emits an if statement. If there is an `otherwise`, the condition is marked as likely.
  void emitIf(llvm::Value *condition, llvm::function_ref<void()> then,
              llvm::function_ref<void()> otherwise = nullptr);
  /// Emits an if statement whose body seldom runs, so that registers are spilled only inside it.
  void emitIfRarely(llvm::Value *condition, llvm::function_ref<void()> then);
  /// Like emitIf, for arms that each return the same number of values. Returns the merged values.
  Values emitChoice(llvm::Value *condition, llvm::function_ref<Values()> then,
                    llvm::function_ref<Values()> otherwise);
  /// Emits a loop that repeats while the value of `body` is true, and returns its back edge.
  llvm::BranchInst *emitLoop(const llvm::Twine &name, llvm::function_ref<llvm::Value *()> body);

private:
  llvm::BasicBlock *newBlock(const llvm::Twine &name);
  void continueIn(llvm::BasicBlock *block);

  llvm::Value *firstRank;
  llvm::DenseMap<llvm::Value *, llvm::Value *> values;
  /// The results of lane() in the current block.
  llvm::DenseMap<std::pair<llvm::Value *, unsigned>, llvm::Value *> knownLanes;
};

} // namespace cucc::codegen
