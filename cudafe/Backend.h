// Takes the IR of a pass through LLVM, with the options that the pass was given.
#pragma once

#include "cudafe/Pass.h"

#include <llvm/IR/Module.h>

namespace cucc::cudafe {

void initialiseTargets();

/// Runs the IR passes that the pass's -O level and instrumentation flags ask for.
void optimise(Pass &pass, llvm::Module &module);

/// Generates optimised machine code, and runs no IR passes. `optnone` functions stay cheap.
llvm::SmallString<0> emitObject(Pass &host, llvm::Module &module);

/// Runs no IR passes either.
llvm::SmallString<0> emitPtx(Pass &device, llvm::Module &module);

} // namespace cucc::cudafe
