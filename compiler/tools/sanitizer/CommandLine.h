// cucc-sanitizer's options, which are compute-sanitizer's.
#pragma once

#include "cucc/abi/sanitizer.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/Support/Error.h>

namespace cucc::sanitizer {

using namespace runtime::sanitizer;

struct CommandLine {
  Options options;
  std::string logFile, sarifFile, prefix = "=========";
  unsigned errorExitCode = 1;
  uint64_t printLimit = 100; ///< 0 for no limit.
  bool checksExitCode = true, requiresCuda = true;
  bool wantsHelp = false, wantsVersion = false;
  /// The program and its arguments. They are the end of argv, so a null pointer follows them.
  llvm::ArrayRef<const char *> program;
};

llvm::Expected<CommandLine> parseCommandLine(llvm::ArrayRef<const char *> arguments);
void printHelp(llvm::StringRef command, llvm::raw_ostream &out);

} // namespace cucc::sanitizer
