// Reads the asm statements of a function, and finds what they share with each other.
#pragma once

#include "codegen/ptx/Parser.h"

#include <llvm/ADT/StringSet.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/Instructions.h>

#include <list>

namespace cucc::ptx {

struct AsmOperand {
  llvm::Type *type = nullptr; ///< The type of its register. It is null for an immediate.
  /// The position of an input among the call's arguments. The outputs, which come first, have none.
  std::optional<unsigned> argument = std::nullopt;
  std::optional<unsigned> tiedTo = std::nullopt; ///< The output whose register an input shares.
  llvm::AllocaInst *slot = nullptr;              ///< Its register, once that is chosen.
};

struct AsmStatement {
  explicit AsmStatement(llvm::CallInst &call) : call(&call) {}
  AsmStatement(const AsmStatement &) = delete;

  /// Returns null for an output.
  llvm::Value *inputOf(const AsmOperand &operand) const {
    return operand.argument ? call->getArgOperand(*operand.argument) : nullptr;
  }

  llvm::CallInst *call;
  std::vector<AsmOperand> operands;
  std::string text;                  ///< The PTX, in which operands have their registerName().
  std::vector<Statement> statements; ///< These point into `text`.
  std::string problem;               ///< Why the text cannot be parsed, or "".
};

std::list<AsmStatement> readAsmStatements(llvm::Function &function);
/// Makes each statement start a block that has one predecessor.
void splitAt(const std::list<AsmStatement> &statements);
std::string registerName(unsigned operand);
/// Returns the message of an error in an asm statement, with the operands as the user wrote them.
std::string describe(llvm::Error error);

/// What the asm statements of one function need from each other, and from outside the function.
struct Sharing {
  explicit Sharing(const std::list<AsmStatement> &statements);

  /// Whether a statement declares `name`, in whichever scope.
  bool declares(llvm::StringRef name) const;

  llvm::StringSet<> declared, rangeStems;
  llvm::StringSet<> undeclared; ///< The names that are used but not declared.
  bool usesCarry = false, readsCarryFirst = false, returns = false;
  bool isUnbalanced = false; ///< Whether a brace lacks its partner.
  bool branchesBetweenStatements = false;

private:
  void note(const Instruction &instruction, llvm::StringSet<> &labels);
  void note(const Operand &operand);
};

} // namespace cucc::ptx
