// Formats findings, for people and for CI services.
#pragma once

#include "compiler/tools/sanitizer/CommandLine.h"

namespace cucc::sanitizer {

/// Writes `findings` as a SARIF 2.1.0 log. Files below the working directory get relative names,
/// which is how CI services match them with a repository's.
void writeSarif(llvm::ArrayRef<Finding> findings, llvm::raw_ostream &out);

/// Returns a line's text, followed by its place in the source.
std::string textOf(const Line &line);

} // namespace cucc::sanitizer
