#pragma once

#include "codegen/ptx/Parser.h"

#include <llvm/ADT/StringMap.h>
#include <llvm/IR/IRBuilder.h>

namespace cucc::ptx {

/// Translates PTX statements into one LLVM function, and holds the state that lasts from one
/// statement to the next: scopes, registers and the carry flag. Each register is an alloca, which
/// the optimiser later promotes.
class Translator {
public:
  explicit Translator(llvm::Function &function);

  /// Appends the translation to the builder's block, which must have no terminator. On return, the
  /// builder is again in a block without a terminator.
  llvm::Error translate(llvm::ArrayRef<Statement> statements);

  /// Declares a register in the outermost scope, replacing any earlier register of that name.
  llvm::AllocaInst *declareOutermost(llvm::StringRef name, llvm::Type *type);

  /// Allocates storage for `variable`, and declares it in the innermost scope.
  llvm::Expected<llvm::Value *> declare(const Variable &variable);
  /// Declares a variable in the innermost scope, using existing `storage`.
  void declareAt(llvm::StringRef name, llvm::Value *storage) {
    scopes.back().variables[name] = storage;
  }

  /// These return null if there is no such name.
  llvm::AllocaInst *findRegister(llvm::StringRef name);
  llvm::Value *findVariable(llvm::StringRef name) const;
  const BranchTargets *findTargets(llvm::StringRef name) const;
  llvm::BasicBlock *findLabel(llvm::StringRef name) const;

  /// Makes an alloca in the entry block of the function that the builder is in.
  llvm::AllocaInst *allocate(llvm::Type *type);
  llvm::AllocaInst *carryFlag();
  llvm::BasicBlock *newBlock(const llvm::Twine &name = "");

  llvm::IRBuilder<> builder;
  llvm::BasicBlock *returnBlock = nullptr; ///< The target of `ret`. It is null for inline PTX.

private:
  /// The registers that a declaration such as r<100> names.
  struct Range {
    llvm::Type *type;
    unsigned count;
  };
  struct Scope {
    llvm::StringMap<llvm::AllocaInst *> registers;
    llvm::StringMap<Range> ranges; ///< A register in a range is allocated on first use.
    llvm::StringMap<llvm::BasicBlock *> labels;
    llvm::StringMap<const BranchTargets *> targets;
    llvm::StringMap<llvm::Value *> variables;
  };

  template <class T> T find(llvm::StringMap<T> Scope::*names, llvm::StringRef name) const;
  void declare(const RegisterDeclaration &declaration);
  llvm::Error declareLabels(llvm::ArrayRef<Statement> statements);
  llvm::Error translate(const Statement &statement, llvm::ArrayRef<Statement> following);

  llvm::Function &function;
  std::vector<Scope> scopes{1};
  llvm::AllocaInst *carry = nullptr;
};

} // namespace cucc::ptx
