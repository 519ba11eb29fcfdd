#pragma once

#include <llvm/IR/Module.h>

namespace cucc::codegen {

/// Turns named barriers into counters in scratch memory, and loops that spin on them.
llvm::Error lowerNamedBarriers(llvm::Module &module);

/// Has a block whose threads all wait go on at once if a warp has just come to a named barrier.
/// Otherwise it gives way to other blocks if `waitsOnMemory`, and else is deadlocked.
void guardStalls(llvm::Module &module, bool waitsOnMemory);

} // namespace cucc::codegen
