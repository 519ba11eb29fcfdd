#pragma once

#include <llvm/IR/Module.h>

namespace cucc::codegen {

/// Marks a kernel that must run with the CPU set to flush denormals.
inline constexpr llvm::StringLiteral kCpuFlushesAttribute = "cucc.cpu-flushes";

/// Makes all `float` arithmetic flush denormals: by the CPU's mode if possible, else by code.
void chooseFlushing(llvm::Module &module);

} // namespace cucc::codegen
