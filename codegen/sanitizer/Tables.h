// Builds the structures of cucc/abi/checks.h, as constants of the module that is being checked.
#pragma once

#include "codegen/sanitizer/Marks.h"

#include <llvm/ADT/StringMap.h>
#include <llvm/ADT/StringSet.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/IRBuilder.h>

namespace cucc::codegen {

/// The variable that holds the checks::Unit.
inline constexpr llvm::StringLiteral kUnitName = "cucc.unit";
/// Marks a shared variable that other files may name.
inline constexpr llvm::StringLiteral kSharedByUnitsAttribute = "cucc.shared-by-units";

/// Calls the runtime's function __cucc_check_`name`.
llvm::CallInst *callCheck(llvm::IRBuilder<> &builder, llvm::StringRef name, llvm::Type *result,
                          llvm::ArrayRef<llvm::Value *> arguments);

class Tables {
public:
  /// The identifier of `module` must distinguish its private variables from those of other files.
  explicit Tables(llvm::Module &module) : module(module), builder(module.getContext()) {}

  /// Lists the constants among `objectSymbols`, before the optimiser drops those that are unused.
  void addConstants(const llvm::StringSet<> &objectSymbols);
  llvm::Constant *addSite(const llvm::Instruction &at, uint32_t flags, uint32_t alignment = 1);
  llvm::Constant *describe(const Object &object);
  /// Adds the checks::Unit.
  void finish(llvm::Function &entry);

private:
  llvm::Constant *text(llvm::StringRef value);
  llvm::Constant *frame(const llvm::DILocation *location, const llvm::Function &function);
  llvm::Constant *variable(const Object &object, llvm::Constant *address);

  llvm::Module &module;
  llvm::IRBuilder<> builder;
  llvm::Constant *const null = llvm::Constant::getNullValue(builder.getPtrTy());
  /// Stands for the array of sites until its length is known.
  llvm::GlobalVariable *siteArray = nullptr;
  llvm::SmallVector<llvm::Constant *> sites;
  llvm::StringMap<llvm::Constant *> texts;
  llvm::DenseMap<const void *, llvm::Constant *> descriptions;
};

} // namespace cucc::codegen
