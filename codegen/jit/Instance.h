#pragma once

#include "cucc/abi/jit_protocol.h"

#include <llvm/IR/Module.h>
#include <llvm/Support/Error.h>

namespace cucc::codegen {

inline constexpr llvm::StringLiteral kInstanceName = "cucc.instance";

/// Builds another context's copies of an object's variables and fiber code, and the jit::Instance
/// that lists them.
llvm::Expected<std::unique_ptr<llvm::Module>> buildInstance(const jit::InstanceJob &job,
                                                            llvm::LLVMContext &context);

} // namespace cucc::codegen
