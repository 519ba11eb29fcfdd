// The sanitizer's pipeline, which compiles a kernel or a function again with checks.
#pragma once

#include "codegen/portable/Pipeline.h"
#include "cucc/abi/jit_protocol.h"

namespace cucc::codegen {

/// Returns the fiber pipeline from after lowering, with the sanitizer's own passes inserted.
llvm::SmallVector<Pass<DeviceUnit>, 0> checkedPasses();
/// Wraps `module` in the DeviceUnit that checkedPasses expects.
DeviceUnit checkedUnit(llvm::Module &module, const DeviceOptions &options);

/// Compiles the device function or kernel `symbol` of `object`. The result defines a checks::Unit.
llvm::Expected<std::unique_ptr<llvm::Module>> compileWithChecks(const jit::UnoptimisedUnit &object,
                                                                llvm::StringRef symbol,
                                                                llvm::LLVMContext &context);

} // namespace cucc::codegen
