#pragma once

#include <llvm/IR/Module.h>

namespace cucc::codegen {

/// On a kernel's parameter that all threads read in one place.
inline constexpr llvm::StringLiteral kGridConstantAttribute = "nvvm.grid_constant";

/// Passes each scalar __grid_constant__ parameter whose address matters as a structure is passed.
/// `module` is as Clang made it.
void addressGridConstants(llvm::Module &module);

} // namespace cucc::codegen
