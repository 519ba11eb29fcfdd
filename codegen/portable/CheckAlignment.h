#pragma once

#include <llvm/IR/Module.h>

namespace cucc::codegen {

/// Chooses the addresses among each kernel's arguments whose alignment the runtime tests.
void checkArgumentsAtLaunch(llvm::Module &module);
/// Tests the run-time offsets into each thread's own arrays, before SIMD code rearranges them.
void checkLocalAlignment(llvm::Function &function);
/// Makes a misaligned access fail, as it does on a GPU, unless the two passes above already cover
/// it.
void checkAlignment(llvm::Function &function);
/// Like checkAlignment, but with one branch at the end of each basic block, which is cheaper but
/// less precise.
void checkAlignmentByBlock(llvm::Function &function);

} // namespace cucc::codegen
