#pragma once

#include <llvm/IR/Module.h>
#include <llvm/Support/Error.h>

namespace cucc::codegen {

/// Gathers into one module all that `kernel`, of the first unit, reaches in the units' portable IR.
/// With several units, its symbols are named by jit::nameInUnit.
llvm::Expected<std::unique_ptr<llvm::Module>> linkUnits(llvm::ArrayRef<std::string_view> units,
                                                        llvm::StringRef kernel,
                                                        llvm::LLVMContext &context);

} // namespace cucc::codegen
