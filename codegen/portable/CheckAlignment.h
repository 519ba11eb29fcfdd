#pragma once

#include <llvm/IR/Module.h>

namespace cucc::codegen {

/// Chooses the addresses among each kernel's arguments whose alignment the runtime tests.
void checkArgumentsAtLaunch(llvm::Module &module);
/// Tests the run-time offsets into each thread's own arrays, before SIMD code lays those out anew.
void checkLocalAlignment(llvm::Module &module);
/// Makes any other access at a misaligned address fail, as it does on a GPU.
void checkAlignment(llvm::Module &module);
/// The same with one branch for each basic block, at its end, which tells less and costs less.
void checkAlignmentByBlock(llvm::Module &module);

} // namespace cucc::codegen
