// Builds the structures of cucc/abi/checks.h, as constants of the module that is being checked.
#pragma once

#include "codegen/sanitizer/Marks.h"

#include <llvm/ADT/StringMap.h>
#include <llvm/ADT/StringSet.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/IRBuilder.h>

namespace cucc::codegen {

/// On a shared variable that other files may name.
inline constexpr llvm::StringLiteral kSharedByUnitsAttribute = "cucc.shared-by-units";

/// Gives code that has no line information enough to tell which function it was written in.
void nameFunctionsInDebugInfo(llvm::Module &module);

/// Calls the runtime's function __cucc_check_`name`.
llvm::CallInst *callCheck(llvm::IRBuilder<> &builder, llvm::StringRef name, llvm::Type *result,
                          llvm::ArrayRef<llvm::Value *> arguments);

/// Moves `builder` into a new block that runs, rarely, if `condition` holds where it stood.
void enterIfUnlikely(llvm::IRBuilder<> &builder, llvm::Value *condition);

class Tables {
public:
  /// `unitName` tells this file's private variables from those of others.
  Tables(llvm::Module &module, llvm::StringRef unitName);

  /// Lists the constants among `objectSymbols`, before the optimiser drops those that are unused.
  void addConstants(const llvm::StringSet<> &objectSymbols);
  llvm::Constant *addSite(const llvm::Instruction &at, uint32_t flags, uint32_t alignment = 1);
  llvm::Constant *describe(const Object &object);
  /// Adds the checks::Unit.
  void finish(llvm::Function &entry);

private:
  llvm::Constant *constant(llvm::Constant *value);
  llvm::Constant *text(const llvm::Twine &value);
  llvm::Constant *frame(const llvm::DILocation *location, const llvm::Function &function);
  llvm::Constant *variable(const Object &object, llvm::Constant *address);

  llvm::Module &module;
  std::string unitName;
  llvm::IRBuilder<> builder;
  llvm::Constant *null;
  /// Stands for the array of sites until its length is known.
  llvm::GlobalVariable *siteArray = nullptr;
  llvm::GlobalVariable *constants = nullptr;
  llvm::SmallVector<llvm::Constant *> sites;
  llvm::StringMap<llvm::Constant *> texts;
  llvm::DenseMap<const void *, llvm::Constant *> descriptions;
};

} // namespace cucc::codegen
