// Merges the two sides' edited texts.
#pragma once

#include "cudafe/source/Text.h"

#include <llvm/Support/Error.h>

namespace cucc::cudafe::source {

/// Returns one program in which each declaration of the two sides appears once.
llvm::Expected<std::string> merge(const Text &host, const Text &device);

} // namespace cucc::cudafe::source
