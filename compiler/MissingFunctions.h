// nvcc's device linker drops unused code before it looks for undefined functions. The host's linker
// does not, so the device link defines the functions that only such code may need.
#pragma once

#include "compiler/Plan.h"

namespace cucc::driver {

/// Whether `file` may be an object whose device code can do without some function, or an archive of
/// one.
bool mayHaveOptionalFunctions(const std::string &file);

enum class Packaging : uint8_t {
  Object,
  /// One member for each function. At the end of a link, it supplies only what no library has.
  Archive,
};

/// Writes the device functions that none of `inputs` defines or requires. Each fails an assertion.
Step makeMissingFunctionsStep(const Strings &inputs, const std::string &output,
                              Packaging packaging);

} // namespace cucc::driver
