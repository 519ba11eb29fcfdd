// Splits a translated PTX module, so that each kernel can be compiled when it is first used.
#pragma once

#include "cucc/abi/jit.h"

#include <llvm/IR/Module.h>

#include <vector>

namespace cucc::ptx {

struct Deferral {
  struct Kernel {
    std::string name;
    std::vector<uint32_t> bodies; ///< See jit::DeferredKernel.
  };

  std::vector<jit::TextRange> bodies; ///< See jit::PtxModule.
  std::vector<Kernel> kernels;
};

/// Removes the kernels that can be compiled later by themselves, and the functions that only they
/// call. A small module is left whole.
Deferral deferKernels(llvm::Module &module);

/// Removes all that the deferred `kernel` does not use, and the values of its variables.
void keepOnly(llvm::Function &kernel);

} // namespace cucc::ptx
