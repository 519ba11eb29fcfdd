// Takes a compilation's IR through LLVM, with that compilation's options.
#pragma once

#include "cudafe/frontend/Compilation.h"

#include <llvm/IR/Module.h>

namespace cucc::cudafe {

void initialiseTargets();
/// Initialises only the target that PTX needs, which keeps the others out of NVRTC's library.
void initialisePtxTarget();

/// Runs the IR passes that the compilation's -O level and instrumentation flags ask for.
void optimise(Compilation &compilation, llvm::Module &module);

/// Generates optimised machine code, and runs no IR passes. Functions marked `optnone` are not
/// optimised, and so still compile quickly.
llvm::SmallString<0> emitObject(Compilation &host, llvm::Module &module);

/// Generates PTX, and runs no IR passes.
llvm::SmallString<0> emitPtx(Compilation &device, llvm::Module &module);

} // namespace cucc::cudafe
