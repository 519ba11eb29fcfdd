// Ways to list, search and change a function's instructions. The lists are copies, so a pass may
// add and erase instructions while it goes through one.
#pragma once

#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>

namespace cucc::codegen {

/// The instructions of `function` that are of the class `T`.
template <class T> llvm::SmallVector<T *> instructionsOf(llvm::Function &function) {
  return llvm::map_to_vector(
      make_filter_range(llvm::make_pointer_range(instructions(function)), llvm::IsaPred<T>),
      llvm::CastTo<T>);
}

/// The reachable instructions in reverse post-order, so only a phi precedes one of its operands.
llvm::SmallVector<llvm::Instruction *> reachableInstructions(llvm::Function &function);

using InstructionTest = llvm::function_ref<bool(llvm::Instruction &)>;

/// Whether a path from `start` comes to a `goal` with no `obstacle` before it.
bool reaches(llvm::Instruction *start, InstructionTest goal, InstructionTest obstacle = nullptr);

/// Calls `visit` for the instructions that a thread may run from `start` on, the nearest blocks
/// first. It follows a path no further once `visit` returns false.
void walkForward(llvm::Instruction &start, InstructionTest visit);

/// The instruction before which the value of `use` is needed.
llvm::Instruction *pointOf(const llvm::Use &use);

void replaceAndErase(llvm::Instruction &old, llvm::Value *replacement);

/// The type of a function that takes `arguments`.
llvm::FunctionType *signatureFor(llvm::Type *result, llvm::ArrayRef<llvm::Value *> arguments);

/// Calls the function `name`, which is declared if the module lacks it.
llvm::CallInst *callByName(llvm::IRBuilder<> &builder, const llvm::Twine &name, llvm::Type *result,
                           llvm::ArrayRef<llvm::Value *> arguments);

/// Inserts a branch on `condition`, and moves `builder` into the block that it guards.
void enterIf(llvm::IRBuilder<> &builder, llvm::Value *condition, llvm::MDNode *weights = nullptr);
void enterIfUnlikely(llvm::IRBuilder<> &builder, llvm::Value *condition);

} // namespace cucc::codegen
