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

/// Returns the globals for which `isRoot` holds, and all that those refer to, directly or not.
llvm::DenseSet<const llvm::GlobalValue *>
reachedFrom(const llvm::Module &module, llvm::function_ref<bool(const llvm::GlobalValue &)> isRoot);

/// Gives the stubs and shadows in the host side's IR the linkage and visibility that nvcc does.
void setHostLinkage(clang::CodeGenerator &generator, const Job &job);

/// Exports the static kernels and variables in the device side's IR, for PTX.
void exposeStatics(clang::CodeGenerator &generator);

/// Makes the static kernels and variables in the device side's IR internal, for relocatable code.
void internaliseDeviceEntities(clang::CodeGenerator &generator);

/// Marks the undefined functions that none of the unit's launched kernels and device variables
/// reach. nvcc's device linker drops unused code, so a program need not define them.
void markOptionalFunctions(clang::CodeGenerator &generator);
/// Turns those marks into symbols, from which the device link learns of them.
void listOptionalFunctions(llvm::Module &linked);

/// Makes a shared object use its own device functions and variables, even if others define them.
void protectDeviceSymbols(llvm::Module &linked);

} // namespace cucc::cudafe
