// Presents cucc to build systems as a CUDA toolkit, and keeps the headers of an installed NVIDIA
// toolkit out of the build.
#pragma once

#include "compiler/CommandLine.h"

namespace cucc::driver {

/// The command's other name within the prefix, under which it compiles one CUDA source.
inline constexpr llvm::StringLiteral kFrontEnd = "/lib64/cucc/cudafe";

/// Returns the directory that holds this program's bin/, include/ and lib64/.
std::string findPrefix(const char *program);

void printVersion(llvm::raw_ostream &out);

/// Prints the variables that build systems read from `nvcc -v`.
void printToolkitVariables(const std::string &prefix, llvm::raw_ostream &out);

/// Returns the -L flag for cucc's libraries. CMake finds the link command by this exact text.
inline std::string libraryFlag(const std::string &prefix) { return "-L" + prefix + "/lib64"; }

/// Whether `directory` is NVIDIA's include directory. Build files often name it, and its headers
/// would hide ours.
bool holdsOtherToolkitHeaders(llvm::StringRef directory);

/// Removes NVIDIA's include directories from the search paths in the environment, such as CPATH,
/// and returns them.
Strings hideOtherToolkitHeaders();

} // namespace cucc::driver
