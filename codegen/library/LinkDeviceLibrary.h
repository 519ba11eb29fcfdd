#pragma once

#include <llvm/IR/Module.h>
#include <llvm/Support/Error.h>

namespace cucc::codegen {

/// The name prefix of the math functions for which SLEEF has vector forms.
inline constexpr llvm::StringLiteral kSleefPrefix = "__cucc_sleef_";
/// The name prefixes of the library's math functions and of its PTX instructions.
inline constexpr llvm::StringLiteral kMathPrefix = "__cucc_math_", kPtxPrefix = "__cucc_ptx_";
/// The name prefix of the fusible 16-bit arithmetic in cucc/device/narrow_operation.h.
inline constexpr llvm::StringLiteral kNarrowArithmeticPrefix = "__cucc_ptx_arithmetic_";

/// Defines the math functions and PTX instructions that `module` calls, as internal functions.
/// With `fastMath`, the functions that have a fast intrinsic become that intrinsic.
llvm::Error linkDeviceLibrary(llvm::Module &module, bool fastMath = false);

} // namespace cucc::codegen
