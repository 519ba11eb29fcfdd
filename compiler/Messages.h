// The cucc command's own diagnostics.
#pragma once

#include <llvm/ADT/Twine.h>
#include <llvm/Support/Error.h>
#include <llvm/Support/raw_ostream.h>

#include <cstdlib>

namespace cucc::driver {

inline void printMessage(llvm::StringRef severity, const llvm::Twine &text) {
  // A single write keeps the messages of parallel steps from mixing.
  llvm::errs() << ("cucc: " + severity + ": " + text + "\n").str();
}

/// Reports a mistake in the command line, and exits. Call it only before any file is written.
[[noreturn]] inline void refuse(const llvm::Twine &text) {
  printMessage("error", text);
  std::exit(EXIT_FAILURE);
}

/// Returns true if `error` is success, and otherwise prints it.
inline bool succeeded(llvm::Error error) {
  if (!error)
    return true;
  printMessage("error", llvm::toString(std::move(error)));
  return false;
}

} // namespace cucc::driver
