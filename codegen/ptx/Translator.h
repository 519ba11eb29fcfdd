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

  /// Appends the translation to the builder's block, which must have no terminator. The builder
  /// ends in another such block.
  llvm::Error translate(llvm::ArrayRef<Statement> statements);

  /// Declares a register that every scope sees, in place of any earlier one of that name.
  llvm::AllocaInst *declareOutermost(llvm::StringRef name, llvm::Type *type);

  /// Gives `variable` storage, and makes it known in the innermost scope.
  llvm::Expected<llvm::Value *> declare(const Variable &variable);
  /// Makes a variable that already has its storage known in the innermost scope.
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
  llvm::BasicBlock *returnBlock = nullptr; ///< Where `ret` goes. Inline PTX has none.

private:
  /// The registers that a declaration such as r<100> names.
  struct Range {
    llvm::Type *type;
    unsigned count;
  };
  struct Scope {
    llvm::StringMap<llvm::AllocaInst *> registers;
    llvm::StringMap<Range> ranges; ///< Their registers are made on first use.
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
