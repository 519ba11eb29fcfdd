// The options of a compilation that concern its device code.
#pragma once

#include "cucc/abi/device.h"

#include <optional>
#include <string>

namespace cucc::codegen {

struct DeviceOptions {
  unsigned architecture = abi::kDefaultCapability * 10;
  bool debug = false; ///< -G
  bool relocatable = false;
  bool contractMultiplyAdd = true;
  bool flushDenormals = false;
  bool fastMath = false; ///< Selects the fast, approximate math functions.
  /// If set, each kernel is vectorised for this block shape, to make its KernelReport.
  std::optional<abi::Dim3> reportBlockSize;
  /// If not empty, the portable IR and the SIMD code are written to files with this prefix.
  std::string keepStem;
};

} // namespace cucc::codegen
