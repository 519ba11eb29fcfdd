// The driver's own diagnostics.
#pragma once

#include <llvm/ADT/Twine.h>
#include <llvm/Support/Error.h>
#include <llvm/Support/raw_ostream.h>

#include <cstdlib>

namespace cucc::driver {

inline void printMessage(llvm::StringRef severity, const llvm::Twine &text) {
  // One write, so that the messages of parallel steps do not mix.
  llvm::errs() << ("cucc: " + severity + ": " + text + "\n").str();
}

/// For faults in the command line, which are found before any file is written.
[[noreturn]] inline void refuse(const llvm::Twine &text) {
  printMessage("error", text);
  std::exit(EXIT_FAILURE);
}

/// Prints `error` if it is one.
inline bool succeeded(llvm::Error error) {
  if (!error)
    return true;
  printMessage("error", llvm::toString(std::move(error)));
  return false;
}

} // namespace cucc::driver
