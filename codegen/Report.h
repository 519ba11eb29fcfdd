#pragma once

#include "codegen/DeviceCode.h"

namespace cucc::codegen {

/// Reports the resources that each kernel of the portable `module` uses, and whether it vectorises.
/// `bitcode` is the same module serialised, or empty if it runs only on fibers. Also writes the
/// SIMD code to files if `options.keepStem` is set.
llvm::Expected<std::vector<KernelReport>>
reportKernels(llvm::Module &module, llvm::StringRef bitcode, const DeviceOptions &options);

} // namespace cucc::codegen
