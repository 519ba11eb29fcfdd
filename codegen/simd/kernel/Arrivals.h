// A thread that waits at a named barrier or a collective spins like a thread that waits on memory,
// but only a thread of its own block can end the wait. Each thread that arrives at a named barrier
// or a collective sets a flag. When all threads of a block wait, the flag tells whether running
// them again can help.
#pragma once

#include <llvm/IR/IRBuilder.h>

namespace cucc::codegen {

/// Inserts, before `place`, a branch back to `test` that is taken while `condition` holds. Returns
/// the backward branch, before which the caller emits a wait.
llvm::Instruction *repeatWhile(llvm::Value *condition, llvm::BasicBlock *test,
                               llvm::Instruction &place);

/// Emits a wait that ends only after another thread of the block has called noteArrival.
void waitForArrivals(llvm::IRBuilder<> &builder);
void noteArrival(llvm::IRBuilder<> &builder);

/// After splitting, each remaining __cucc_wait is a place where the whole block waits. This
/// function makes the block resume at once if a thread has just arrived. Otherwise the block yields
/// to other blocks if `waitsOnMemory` is set, and reports a deadlock if it is not.
void resumeOnArrival(llvm::Module &module, bool waitsOnMemory);

} // namespace cucc::codegen
