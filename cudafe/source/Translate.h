// The source output: CUDA as C++ that any compiler builds. Each pass edits its own reading of the
// user's text, and the two are then merged. docs/source-output.md shows the result.
#pragma once

#include "cudafe/Pass.h"
#include "cudafe/source/Text.h"

namespace cucc::cudafe::source {

/// Runs `pass`. The text is empty if it has reported an error.
Text readAndRewrite(Pass &pass);

llvm::Expected<std::string> writeSource(const Job &job, const Text &host, const Text &device);

} // namespace cucc::cudafe::source
