#pragma once

#include <llvm/IR/Module.h>
#include <llvm/Support/Error.h>

namespace cucc::codegen {

/// Starts the names of the math functions for which SLEEF has vector forms.
inline constexpr llvm::StringLiteral kSleefPrefix = "__cucc_sleef_";
/// The names of the library's math functions and PTX instructions start with these.
inline constexpr llvm::StringLiteral kMathPrefix = "__cucc_math_", kPtxPrefix = "__cucc_ptx_";
/// Starts the names of the functions that cucc/device/narrow_operation.h describes.
inline constexpr llvm::StringLiteral kNarrowArithmeticPrefix = "__cucc_ptx_arithmetic_";

/// Defines the math functions and PTX instructions that `module` calls, as internal functions.
/// With `fastMath`, the functions that have a fast intrinsic become that intrinsic.
llvm::Error linkDeviceLibrary(llvm::Module &module, bool fastMath = false);

} // namespace cucc::codegen
