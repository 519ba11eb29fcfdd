// How cucc presents itself as a CUDA toolkit, and keeps clear of one that is installed.
#pragma once

#include "compiler/CommandLine.h"

namespace cucc::driver {

/// Returns the directory that holds this program's bin/, include/ and lib64/.
std::string findPrefix(const char *program);

void printVersion(llvm::raw_ostream &out);

/// Prints the variables that build systems read from `nvcc -v`.
void printToolkitVariables(const std::string &prefix, llvm::raw_ostream &out);

/// CMake finds the link command by this text.
inline std::string libraryFlag(const std::string &prefix) { return "-L" + prefix + "/lib64"; }

/// Whether `directory` is NVIDIA's include directory. Build files often name it, and its headers
/// would hide ours.
bool holdsOtherToolkitHeaders(llvm::StringRef directory);

/// Takes such directories out of the search paths in the environment.
void hideOtherToolkitHeaders();

} // namespace cucc::driver
