// Steps in cutting one function's code out of an object's IR. The rest is imported from the object.
#pragma once

#include <llvm/IR/Module.h>

namespace cucc::codegen {

/// Makes declarations of the functions of a lazy module that have not been read.
void dropUnreadBodies(llvm::Module &module);

/// Makes declarations of weak functions, since the linker may have chosen another unit's body.
void dropReplaceableBodies(llvm::Module &module);

/// Replaces aliases with their targets, and removes lists such as llvm.used.
void dropAliasesAndLists(llvm::Module &module);

/// What is left of its definition serves only the optimiser.
void makeImport(llvm::GlobalObject &object);

} // namespace cucc::codegen
