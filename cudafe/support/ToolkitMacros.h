// The macros that tell a source which toolkit compiles it.
#pragma once

#include "cucc/abi/toolkit.h"

#include <string>
#include <vector>

namespace cucc::cudafe {

/// Returns the macros that nvcc defines for every source, CUDA or not, as NAME or NAME=VALUE.
inline std::vector<std::string> toolkitMacros(unsigned architecture, bool perThreadDefaultStream) {
  std::vector<std::string> macros = {"__NVCC__",
                                     "__CUDACC_VER_MAJOR__=" + std::to_string(abi::kCudaMajor),
                                     "__CUDACC_VER_MINOR__=" + std::to_string(abi::kCudaMinor),
                                     "__CUDACC_VER_BUILD__=" + std::to_string(abi::kCudaBuild),
                                     "__CUDA_API_VER_MAJOR__=" + std::to_string(abi::kCudaMajor),
                                     "__CUDA_API_VER_MINOR__=" + std::to_string(abi::kCudaMinor),
                                     "__CUDACC_DEVICE_ATOMIC_BUILTINS__",
                                     "__NVCC_DIAG_PRAGMA_SUPPORT__",
                                     "__CUDA_ARCH_LIST__=" + std::to_string(architecture)};
  if (perThreadDefaultStream)
    macros.emplace_back("CUDA_API_PER_THREAD_DEFAULT_STREAM");
  return macros;
}

} // namespace cucc::cudafe
