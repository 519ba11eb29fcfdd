#pragma once

#include <llvm/IR/Module.h>
#include <llvm/Support/Error.h>

namespace cucc::codegen {

/// Links into one module everything that `kernel` reaches in the units' portable IR. The kernel
/// belongs to the first unit. With several units, the symbols are renamed by jit::nameInUnit. An
/// empty unit at the end stands for any functions of the program that the other units lack.
llvm::Expected<std::unique_ptr<llvm::Module>> linkUnits(llvm::ArrayRef<std::string_view> units,
                                                        llvm::StringRef kernel,
                                                        llvm::LLVMContext &context);

} // namespace cucc::codegen
