#pragma once

#include "codegen/ir/Passes.h"
#include "codegen/simd/kernel/SimdKernel.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/Support/CodeGen.h>

namespace cucc::codegen {

/// Returns the passes that turn portable IR into one function, which runs whole blocks of one
/// kernel. An error from a pass is the reason why the kernel stays on fibers.
Pipeline<SimdKernel> simdPasses();

/// Compiles one kernel of portable IR for one block shape. An error says why the kernel cannot be
/// vectorised.
llvm::Expected<SimdKernel> vectorise(llvm::Expected<std::unique_ptr<llvm::Module>> module,
                                     const SimdOptions &options);

/// The machine code for the module of a SimdKernel.
llvm::SmallString<0> emitMachineCode(llvm::Module &module, const Target &target,
                                     llvm::CodeGenFileType type);

} // namespace cucc::codegen
