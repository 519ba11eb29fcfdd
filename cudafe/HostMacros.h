#pragma once

#include <clang/Frontend/CompilerInvocation.h>

namespace cucc::cudafe {

/// Gives the device pass the macros that Clang predefines for the host pass, in place of its own.
/// nvcc preprocesses both sides with the host compiler and its flags.
void predefineHostMacros(clang::CompilerInvocation &device, const clang::CompilerInvocation &host);

} // namespace cucc::cudafe
