#pragma once

#include "codegen/DeviceCode.h"

namespace cucc::codegen {

/// Says what each kernel of the portable `module` uses and how it would run. `bitcode` is the same
/// module, or empty if it is for fibers only. Writes the SIMD code if the options keep files.
llvm::Expected<std::vector<KernelReport>>
reportKernels(llvm::Module &module, llvm::StringRef bitcode, const DeviceOptions &options);

} // namespace cucc::codegen
