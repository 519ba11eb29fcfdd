// How PTX's variables and parameters are held in IR.
#pragma once

#include "codegen/ptx/Parser.h"

#include <llvm/IR/Module.h>

namespace cucc::ptx {

llvm::Type *storageType(const Variable &variable, llvm::LLVMContext &context);
/// The type in which a call passes what is stored as `storage`. PTX matches only the sizes.
llvm::Type *passedType(llvm::Type *storage);

llvm::GlobalValue::LinkageTypes linkageOf(llvm::StringRef linkage);
/// For the global, constant and shared spaces. Its initialiser may name only what `module` has.
llvm::Expected<llvm::GlobalVariable *> defineVariable(llvm::Module &module,
                                                      const Variable &variable);
bool isInSharedMemory(const llvm::Value &variable);

} // namespace cucc::ptx
