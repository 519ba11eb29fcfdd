#pragma once

#include <llvm/IR/IRBuilder.h>

namespace cucc::codegen {

/// Turns named barriers into counters in scratch memory, and loops that spin on them.
llvm::Error lowerNamedBarriers(llvm::Module &module);

/// Emits a spin that only a thread of the same block can end, which must call noteArrival.
void waitForArrivals(llvm::IRBuilder<> &builder);
void noteArrival(llvm::IRBuilder<> &builder);

/// Has a block whose threads all wait go on at once if there has just been an arrival.
/// Otherwise it gives way to other blocks if `waitsOnMemory`, and else is deadlocked.
void guardStalls(llvm::Module &module, bool waitsOnMemory);

} // namespace cucc::codegen
