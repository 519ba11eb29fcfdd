// How PTX's functions are declared in IR.
#pragma once

#include "codegen/ptx/Parser.h"

#include <llvm/IR/Module.h>

namespace cucc::ptx {

/// Returns the type in which a call passes a value of type `storage`. Floats are passed as
/// integers, because PTX requires only that the sizes of an argument and its parameter match.
llvm::Type *passedType(llvm::Type *storage);

/// Several results become a structure, and an array of unknown size is passed by its address.
llvm::Expected<llvm::FunctionType *> typeOf(const Signature &signature, llvm::LLVMContext &context);
llvm::Error declareFunction(llvm::Module &module, const Signature &signature);
/// Both functions must have been declared.
llvm::Error defineAlias(llvm::Module &module, const Alias &alias);

/// Whether a GPU's driver provides the function `name`.
bool isSystemCall(llvm::StringRef name);
/// Returns the name that the device library has for a system call.
std::string libraryNameOf(llvm::StringRef systemCall);
/// Redirects the system calls that `module` does not define to the device library.
void bindSystemCalls(llvm::Module &module);

} // namespace cucc::ptx
