#pragma once

#include "cucc/abi/jit.h"

#include <llvm/IR/Module.h>
#include <llvm/Support/Error.h>

namespace cucc::jit {

inline constexpr llvm::StringLiteral kInstanceName = "cucc.instance";

/// Builds the variables and fiber code that another device needs of `object`, and the
/// jit::Instance that lists them.
llvm::Expected<std::unique_ptr<llvm::Module>> buildInstance(const abi::Module &object,
                                                            llvm::LLVMContext &context);

} // namespace cucc::jit
