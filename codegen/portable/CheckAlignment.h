#pragma once

#include <llvm/IR/Module.h>

namespace cucc::codegen {

/// Chooses the addresses among each kernel's arguments whose alignment the runtime tests.
void checkArgumentsAtLaunch(llvm::Module &module);
/// Tests the run-time offsets into each thread's own arrays, before SIMD code rearranges them.
void checkLocalAlignment(llvm::Module &module);
/// Makes any other access at a misaligned address fail, as it does on a GPU.
void checkAlignment(llvm::Module &module);
/// Does that with one branch at the end of each basic block, which is cheaper but less precise.
void checkAlignmentByBlock(llvm::Module &module);

} // namespace cucc::codegen
