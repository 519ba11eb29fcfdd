// How PTX's variables and parameters are held in IR.
#pragma once

#include "codegen/ptx/Parser.h"

#include <llvm/IR/Module.h>

namespace cucc::ptx {

llvm::Type *storageType(const Variable &variable, llvm::LLVMContext &context);

llvm::GlobalValue::LinkageTypes linkageOf(llvm::StringRef linkage);
/// Defines a variable in the global, constant or shared space. Its initialiser may name only
/// symbols that `module` already has.
llvm::Expected<llvm::GlobalVariable *> defineVariable(llvm::Module &module,
                                                      const Variable &variable);
/// Returns the size of a scalar of `global` as PTX declares it, which for a variable of C++ is an
/// array of bytes.
uint64_t strideOf(const llvm::GlobalVariable &global);
/// Returns the Variable::reference that `global` was declared with.
llvm::StringRef referenceKindOf(const llvm::GlobalVariable &global);
/// This is false for a variable that was renamed because another unit or scope has its name.
bool hasDeclaredName(const llvm::GlobalVariable &global);
bool isInSharedMemory(const llvm::Value &variable);

} // namespace cucc::ptx
