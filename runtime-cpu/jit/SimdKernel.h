// A kernel that the JIT has vectorised.
#pragma once

#include "runtime-cpu/engine/LaunchedKernel.h"
#include "runtime-cpu/jit/Jit.h"
#include "runtime-cpu/jit/LoadedImage.h"

namespace cucc::runtime {

class SimdKernel : public SimdCode {
public:
  /// Throws std::runtime_error, with the reason, if the image cannot be used.
  SimdKernel(std::string_view image, const KernelRequest &request);

  const LoadedImage code;
};

} // namespace cucc::runtime
