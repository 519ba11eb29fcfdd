// Turns a function's matrix operations into batches of steps, which the runtime runs on slots in
// memory. Each engine says where the slots are, and how the runtime is called.
#pragma once

#include "codegen/matrix/Webs.h"

namespace cucc::codegen {

class MatrixLowering {
public:
  /// Forms the batches and assigns the slots. If there are any, emit() must follow.
  explicit MatrixLowering(llvm::Function &function);

  bool isEmpty() const { return batches.empty(); }
  /// The numbers of even and of odd slots.
  unsigned temporarySlots = 0, lastingSlots = 0;

  struct Engine {
    /// Emits the address of the running thread's word of a slot.
    llvm::function_ref<llvm::Value *(llvm::IRBuilder<> &, matrix::Slot)> address;
    /// Emits the call that runs an array of steps.
    llvm::function_ref<void(llvm::IRBuilder<> &, llvm::Constant *steps)> run;
  };
  void emit(const Engine &engine);

private:
  /// A batch's steps, and the operands to store before them, as indices of operation and operand.
  struct Program {
    llvm::SmallVector<matrix::Step, 0> steps;
    llvm::SmallVector<std::pair<unsigned, unsigned>> stored;
  };

  Program assemble(const MatrixBatch &batch);
  void emitBatch(const MatrixBatch &batch, const Program &program, const Engine &engine);
  void loadTemporaries(const MatrixBatch &batch, const Engine &engine);
  void bindToSlot(llvm::Instruction &word, const Engine &engine);

  const llvm::SmallVector<MatrixBatch> batches;
  const llvm::SmallVector<Web, 0> webs;
  llvm::DenseMap<llvm::Value *, const Web *> webOf;
  llvm::DenseMap<const Web *, matrix::Slot> slotOf;
  llvm::SmallVector<Program, 0> programs;
};

} // namespace cucc::codegen
