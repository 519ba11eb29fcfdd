// Makes the predefined macros of the two sides agree.
#pragma once

#include <clang/Frontend/CompilerInvocation.h>

namespace cucc::cudafe {

/// Gives the device side the macros that Clang predefines for the host side, in place of its own.
/// nvcc preprocesses both sides with the host compiler and its flags.
void predefineHostMacros(clang::CompilerInvocation &device, const clang::CompilerInvocation &host);

} // namespace cucc::cudafe
