// Helps the JIT to compile a part of an object's IR again, and to import the rest from the object.
#pragma once

#include <llvm/IR/Module.h>

namespace cucc::codegen {

/// Turns the functions of a lazy module that have not been materialised into declarations.
void dropUnreadBodies(llvm::Module &module);

/// Turns weak functions into declarations, since the linker may have chosen another unit's body.
void dropReplaceableBodies(llvm::Module &module);

/// Replaces aliases with their targets, and removes lists such as llvm.used.
void dropAliasesAndLists(llvm::Module &module);

/// Makes `object` external. Any definition becomes available_externally, so only the optimiser uses
/// it.
void makeImport(llvm::GlobalObject &object);

/// Gives the name and the uses of `definition` to a new import, and appends `suffix` to the
/// definition's name. Direct calls keep the definition, unless the linker may have chosen a
/// different one.
void referThroughImport(llvm::GlobalObject &definition, llvm::StringRef suffix);

} // namespace cucc::codegen
