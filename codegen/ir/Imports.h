// Helps the JIT to compile a part of an object's IR again, and to import the rest from the object.
#pragma once

#include <llvm/IR/Module.h>

namespace cucc::codegen {

/// Makes declarations of the functions of a lazy module that have not been read.
void dropUnreadBodies(llvm::Module &module);

/// Makes declarations of weak functions, since the linker may have chosen another unit's body.
void dropReplaceableBodies(llvm::Module &module);

/// Replaces aliases with their targets, and removes lists such as llvm.used.
void dropAliasesAndLists(llvm::Module &module);

/// Makes `object` external. If it has a definition, that remains only for the optimiser to read.
void makeImport(llvm::GlobalObject &object);

/// Gives the name and the uses of `definition` to a new import, and adds `suffix` to its own name.
/// Direct calls keep the definition, unless the linker may have chosen a different one.
void referThroughImport(llvm::GlobalObject &definition, llvm::StringRef suffix);

} // namespace cucc::codegen
