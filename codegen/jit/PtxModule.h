#pragma once

#include "cucc/abi/jit_protocol.h"

#include <llvm/IR/Module.h>
#include <llvm/Support/Error.h>

namespace cucc::codegen {

inline constexpr llvm::StringLiteral kPtxModuleName = "cucc.ptx-module";

/// Compiles PTX for fibers, and builds the jit::PtxModule that describes the result.
llvm::Expected<std::unique_ptr<llvm::Module>> buildPtxModule(const jit::PtxJob &job,
                                                             llvm::LLVMContext &context);

} // namespace cucc::codegen
