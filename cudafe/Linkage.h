// Which files and libraries see a unit's kernels and device variables.
#pragma once

#include "cudafe/Compile.h"

#include <clang/AST/Decl.h>
#include <clang/CodeGen/ModuleBuilder.h>

namespace cucc::cudafe {

/// Whether host code of other files has its own instance of the kernel template, and not this one.
bool isStaticTemplateKernel(const clang::FunctionDecl &function, const Job &job);

/// Whether the source asks for this instance of a template by name, as if for other files to use.
bool isExplicitInstance(const clang::FunctionDecl &function);

/// Whether `entity` is a kernel or device variable that host code of other shared objects cannot
/// name.
bool isHiddenEntity(const clang::NamedDecl &entity, const Job &job);

/// Applies those rules to the stubs and shadows in the host pass's IR.
void setHostLinkage(clang::CodeGenerator &generator, const Job &job);

/// Makes internal, in the device pass's IR, what C++ says that no other unit can name.
void internaliseDeviceEntities(clang::CodeGenerator &generator);

/// Has a shared object use its own device functions and variables, whatever others define.
void protectDeviceSymbols(llvm::Module &linked);

} // namespace cucc::cudafe
