// How PTX's variables and parameters are held in IR.
#pragma once

#include "codegen/ptx/Parser.h"

#include <llvm/IR/Module.h>

namespace cucc::ptx {

llvm::Type *storageType(const Variable &variable, llvm::LLVMContext &context);
/// Returns the type in which a call passes a value of type `storage`. Floats are passed as
/// integers, because PTX requires only that the sizes of an argument and its parameter match.
llvm::Type *passedType(llvm::Type *storage);

llvm::GlobalValue::LinkageTypes linkageOf(llvm::StringRef linkage);
/// Defines a variable in the global, constant or shared space. Its initialiser may name only
/// symbols that `module` already has.
llvm::Expected<llvm::GlobalVariable *> defineVariable(llvm::Module &module,
                                                      const Variable &variable);
bool isInSharedMemory(const llvm::Value &variable);

} // namespace cucc::ptx
