// A thread that waits at a named barrier or a collective spins like one that waits on memory, but
// only a thread of its own block can end the wait. Each thread that arrives at such a place sets a
// flag. When all threads of a block wait, the flag tells whether running them again can help.
#pragma once

#include <llvm/IR/IRBuilder.h>

namespace cucc::codegen {

/// Has the code before `place` go back to `test` while `condition` holds. Returns the branch that
/// goes back, before which the caller emits a wait.
llvm::Instruction *repeatWhile(llvm::Value *condition, llvm::BasicBlock *test,
                               llvm::Instruction &place);

/// Emits a wait that ends only after another thread of the block has called noteArrival.
void waitForArrivals(llvm::IRBuilder<> &builder);
void noteArrival(llvm::IRBuilder<> &builder);

/// After splitting, each remaining __cucc_wait is a place where the whole block waits. This has the
/// block go on at once if there has just been an arrival. Otherwise it gives way to other blocks if
/// some thread `waitsOnMemory`, and else reports a deadlock.
void resumeOnArrival(llvm::Module &module, bool waitsOnMemory);

} // namespace cucc::codegen
