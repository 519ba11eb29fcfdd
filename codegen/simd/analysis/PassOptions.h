// What a kernel is vectorised for.
#pragma once

#include "codegen/ir/Optimise.h"
#include "cucc/abi/simd.h"

#include <llvm/Support/Error.h>

namespace cucc::codegen {

class Target;

struct PassOptions {
  std::string kernel;
  abi::Dim3 blockSize = {1, 1, 1};
  bool hugeGrid = false; ///< gridDim.x * blockDim.x may be 2^31 or more.
  jit::ArgumentGuarantees guarantees = {};
  const Target *target = nullptr;
};

} // namespace cucc::codegen
