// A preamble is the start of an NVRTC program, which includes its headers, precompiled in memory.
// Other programs that start the same way continue from it.
#pragma once

#include "cudafe/frontend/Compilation.h"

namespace cucc::cudafe {

struct Preamble {
  std::string precompiled; ///< In the format of a precompiled header.
  std::string log;
  /// The paths that Clang read or looked for, and a hash of what they held.
  std::set<std::string> paths;
  uint64_t hashOfFiles = 0;
  uint64_t hashOfText = 0;
  /// The next value of __COUNTER__, which Clang restores only while it validates a file.
  uint32_t counter = 0;

  /// What the dialect's Session noted, which Clang does not save. The scopes are declarations' IDs.
  std::vector<clang::SourceLocation> possibleTypes;
  std::vector<std::pair<clang::SourceLocation, clang::DeclIDBase::DeclID>> operatorScopes;
  bool silencesWarnings = false, hasUncapturedConstants = false;
};

/// Parses the compilation's program as a preamble. Returns null if it has an error, or would leave
/// one pending.
std::shared_ptr<Preamble> parsePreamble(Compilation &compilation);

/// Returns a hash of the files at `paths`, which also covers whether they exist.
uint64_t hashFiles(const std::set<std::string> &paths);

/// Gives the dialect's session what it had noted by the end of the preamble that `compiler` loaded.
void restoreSession(const Preamble &preamble, clang::CompilerInstance &compiler);

/// Returns a consumer that must precede the writer of a precompiled header for NVRTC.
std::unique_ptr<clang::ASTConsumer> createPrecompilationFinisher();

} // namespace cucc::cudafe
