// Helpers for the global variables and functions of a module.
#pragma once

#include <llvm/IR/Constants.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Module.h>

namespace cucc::codegen {

// The next three functions add private constants, from which the structures in cucc/abi/ are built.
llvm::GlobalVariable *addConstant(llvm::Module &module, llvm::Constant *value);
llvm::GlobalVariable *addString(llvm::Module &module, llvm::StringRef text);
/// Adds an array of `rows`, which must all have the same type. An empty table is a null pointer.
llvm::Constant *addTable(llvm::Module &module, llvm::ArrayRef<llvm::Constant *> rows);

/// The globals that have the attribute `annotate(annotation)` in the source.
llvm::SmallVector<llvm::GlobalObject *> annotatedWith(llvm::StringRef annotation,
                                                      const llvm::Module &module);

/// Replaces `declaration` with the function `symbol`, which is declared in the same way if it is
/// new.
void redirect(llvm::Function &declaration, const llvm::Twine &symbol);

inline uint64_t sizeOf(const llvm::GlobalVariable &variable) {
  return variable.getDataLayout().getTypeAllocSize(variable.getValueType());
}

/// Whether `use` is the target of a call, as opposed to a use of an address.
inline bool isCallee(const llvm::Use &use) {
  const auto *call = llvm::dyn_cast<llvm::CallInst>(use.getUser());
  return call && call->isCallee(&use);
}

} // namespace cucc::codegen
