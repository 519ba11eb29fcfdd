// The source output: CUDA as C++ that any compiler builds. Each side edits its own copy of the
// user's text, and the two are then merged. docs/source-output.md shows the result.
#pragma once

#include "cudafe/frontend/Compilation.h"
#include "cudafe/source/Text.h"

namespace cucc::cudafe::source {

/// Runs `compilation`, and returns its edited text. The text is empty if parsing failed.
Text readAndRewrite(Compilation &compilation);

/// Merges the two texts into the output file's contents.
llvm::Expected<std::string> writeSource(const Job &job, const Text &host, const Text &device);

} // namespace cucc::cudafe::source
