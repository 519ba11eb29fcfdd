#pragma once

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/Error.h>

namespace cucc::codegen {

/// Gives each static shared variable its offset in the arena, and records the total size that each
/// kernel uses.
llvm::Error layOutShared(llvm::Module &module);

/// The variable in which registration stores the offset of `shared`, or null if the offset is a
/// constant.
llvm::GlobalVariable *linkedOffsetOf(llvm::GlobalVariable &shared);

/// The address of the static shared variable `shared` in `arena`.
llvm::Value *sharedAddress(llvm::IRBuilder<> &builder, llvm::Value *arena,
                           llvm::GlobalVariable &shared);

} // namespace cucc::codegen
