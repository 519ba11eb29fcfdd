#pragma once

#include <llvm/IR/Instructions.h>

namespace cucc::codegen {

/// Turns named barriers into counters in scratch memory, and loops that spin on them.
void lowerNamedBarriers(llvm::Module &module);

/// Whether `spin` is in such a loop.
bool waitsAtNamedBarrier(const llvm::CallInst &spin);

/// Has a block whose threads all wait go on at once if a warp has just come to a named barrier.
/// Otherwise it gives way to other blocks if `waitsOnMemory`, and else is deadlocked.
void guardStalls(llvm::Module &module, bool waitsOnMemory);

} // namespace cucc::codegen
