#pragma once

#include <llvm/IR/Module.h>

namespace cucc::codegen {

inline constexpr llvm::StringLiteral kScratchBytesAttribute = "cucc.scratch-bytes";

/// Gives shared and scratch variables their addresses, once the entry is the only function left.
void bindMemory(llvm::Module &module);

} // namespace cucc::codegen
