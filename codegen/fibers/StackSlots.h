// Passes values between the parts of a function through stack slots. A slot is reused once its
// value is dead, so the stack has room only for the values that are live at once.
#pragma once

#include <llvm/ADT/MapVector.h>
#include <llvm/IR/IRBuilder.h>

#include <map>

namespace cucc::codegen {

struct Place {
  /// The block that loads the values which this block needs from slots.
  llvm::BasicBlock *loader = nullptr;
  /// Positions never decrease along the list of places. Values whose positions overlap get
  /// different slots.
  unsigned position = 0;
};
/// The places of a function's reachable blocks, in reverse post-order.
using Places = llvm::MapVector<llvm::BasicBlock *, Place>;

class StackSlots {
public:
  /// Whether a value must go through memory to get from one block to another.
  using IsCut = llvm::function_ref<bool(llvm::BasicBlock *from, llvm::BasicBlock *to)>;
  /// Emits `value` again. It gets a slot only if `slot` is called.
  using Reload = llvm::function_ref<llvm::Value *(llvm::IRBuilder<> &, llvm::Instruction &value,
                                                  llvm::function_ref<llvm::Value *()> slot)>;

  /// The control flow as it is now decides how long values live.
  explicit StackSlots(const Places &places);

  void passValues(IsCut isCut, Reload reload);

private:
  void pass(llvm::Instruction &value, IsCut isCut, Reload reload);
  /// Returns a slot that keeps `value` from its store at `first` to its last load at `last`. Slots
  /// must be requested in order of `first`.
  llvm::AllocaInst *reserve(llvm::Instruction &value, unsigned first, unsigned last);

  const Places &places;
  llvm::SmallVector<unsigned> loopEnds; ///< For each position, the last that branches back to it.
  llvm::DenseMap<llvm::Type *, std::multimap<unsigned, llvm::AllocaInst *>> slotsByLastUse;
};

} // namespace cucc::codegen
