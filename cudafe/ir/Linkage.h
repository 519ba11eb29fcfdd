// Decides which files and libraries see a unit's kernels and device variables. On the host side, a
// *stub* stands for each kernel and a *shadow* for each variable.
#pragma once

#include "cudafe/support/Job.h"

#include <clang/AST/Decl.h>
#include <clang/CodeGen/ModuleBuilder.h>
#include <llvm/IR/Module.h>

namespace cucc::cudafe {

/// Returns the declaration that `value` was generated from, or null if it has none of this kind.
template <class Kind = clang::NamedDecl>
const Kind *declarationOf(clang::CodeGenerator &generator, const llvm::GlobalValue &value) {
  return llvm::dyn_cast_if_present<Kind>(generator.GetDeclForMangledName(value.getName()));
}

/// Gives the stubs and shadows in the host side's IR the linkage and visibility that nvcc does.
void setHostLinkage(clang::CodeGenerator &generator, const Job &job);

/// Exports the static kernels and variables in the device side's IR, for PTX.
void exposeStatics(clang::CodeGenerator &generator);

/// Makes the static kernels and variables in the device side's IR internal, for relocatable code.
void internaliseDeviceEntities(clang::CodeGenerator &generator);

/// Makes a shared object use its own device functions and variables, even if others define them.
void protectDeviceSymbols(llvm::Module &linked);

} // namespace cucc::cudafe
