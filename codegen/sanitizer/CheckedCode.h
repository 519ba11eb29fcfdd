// The sanitizer's form of a kernel or function.
#pragma once

#include "cucc/abi/objects.h"

#include <llvm/IR/Module.h>

namespace cucc::codegen {

inline constexpr llvm::StringLiteral kUnitName = "cucc.unit";

/// Compiles the device function or kernel `symbol` of an `object` that is checkable. The
/// result defines a checks::Unit, named kUnitName.
llvm::Expected<std::unique_ptr<llvm::Module>>
compileWithChecks(const abi::Module &object, llvm::StringRef symbol, llvm::LLVMContext &context);

} // namespace cucc::codegen
