// Loads the JIT's image of a kernel, without the JIT or LLVM.
#pragma once

#include "codegen/jit/Interface.h"
#include "runtime-cpu/support/Mapping.h"

#include <string_view>

namespace cucc::runtime {

class SimdKernel {
public:
  /// Throws std::runtime_error, with the reason, if the image cannot be used.
  SimdKernel(std::string_view image, const abi::Module &module);

  jit::Entry entry;
  size_t scratchBytes;

private:
  Mapping code;
};

} // namespace cucc::runtime
