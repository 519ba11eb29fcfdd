// Corrects Clang's IR for device variables and their shadows, where nvcc differs.
#pragma once

#include "cudafe/support/Job.h"

#include <clang/CodeGen/ModuleBuilder.h>
#include <llvm/Support/Error.h>

namespace cucc::cudafe {

/// Defines the `extern` device variables that a unit uses, as nvcc does without relocatable code.
/// They start as zero, and the host cannot find them by their shadows.
void defineExternVariables(clang::CodeGenerator &generator, Side side, const Job &job);

/// Makes the device's copies of const host variables internal, so that the unused ones disappear.
void internaliseHostConstants(clang::CodeGenerator &generator);

/// Refuses a unit with more constant memory than a GPU has, as ptxas does.
llvm::Error checkConstantMemory(clang::CodeGenerator &generator);

/// Host code may read a const device variable, whose shadow Clang leaves without a value. The
/// consumer, which must precede the code generator, declares a host variable with each such value.
std::unique_ptr<clang::ASTConsumer> createConstantCopier(clang::CodeGenerator &generator);
/// Moves the values of those host variables into the shadows.
void initialiseConstantShadows(clang::CodeGenerator &generator);

/// Puts large shadows after the rest of the program's data. Code reaches only 2 GiB of that, which
/// must hold the device's variables here.
void moveLargeShadowsAway(clang::CodeGenerator &generator);

} // namespace cucc::cudafe
