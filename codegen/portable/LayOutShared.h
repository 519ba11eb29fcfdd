#pragma once

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/Error.h>

namespace cucc::codegen {

/// Gives each static shared variable its offset in the arena, and each kernel its total.
llvm::Error layOutShared(llvm::Module &module);

/// For a variable that other units may reach, the one in which registration stores its offset.
llvm::GlobalVariable *linkedOffsetOf(llvm::GlobalVariable &shared);

/// The address of the static shared variable `shared` in `arena`.
llvm::Value *sharedAddress(llvm::IRBuilder<> &builder, llvm::Value *arena,
                           llvm::GlobalVariable &shared);

} // namespace cucc::codegen
