// The syntax of the statements in a PTX function. Names point into the parsed text.
#pragma once

#include "codegen/ptx/Types.h"

#include <llvm/ADT/SmallVector.h>
#include <llvm/Support/Error.h>

#include <variant>
#include <vector>

namespace cucc::ptx {

struct Operand {
  enum Kind {
    Name,    ///< A register, variable or label, or the sink `_`.
    Integer, ///< Its value is `bits`.
    Float,   ///< Given by its `bits`, as 0f3F800000.
    Double,  ///< Its `bits` are a double's.
    Address, ///< [name + bits], where there may be no name.
    Vector,  ///< {parts}
    Pair,    ///< parts[0] | parts[1]
  };

  Kind kind = Name;
  llvm::StringRef name; ///< With any suffix, as in %tid.x or r1.b0.
  uint64_t bits = 0;
  bool negated = false; ///< By `!` or `-`.
  std::vector<Operand> parts;
};

struct Instruction {
  std::optional<Operand> guard;
  llvm::StringRef opcode;
  llvm::SmallVector<llvm::StringRef, 6> modifiers; ///< Without their dots; types included.
  std::vector<Operand> operands;
};

struct RegisterDeclaration {
  struct Name {
    llvm::StringRef stem;
    std::optional<unsigned> count; ///< r<3> declares r0, r1 and r2.
  };
  DataType type;
  unsigned vectorLength = 1;
  std::vector<Name> names;
};

struct Label {
  llvm::StringRef name;
};
// Braces are statements of their own, as one asm statement may open what another closes.
struct OpenBrace {};
struct CloseBrace {};

struct Statement {
  llvm::StringRef text;
  std::variant<Instruction, RegisterDeclaration, Label, OpenBrace, CloseBrace> node;
};

/// What is wrong with a statement, whose place in the parsed text gives its line.
struct StatementError : llvm::ErrorInfo<StatementError> {
  static inline char ID;
  llvm::StringRef statement;
  std::string problem;

  StatementError(llvm::StringRef statement, std::string problem)
      : statement(statement), problem(std::move(problem)) {}
  void log(llvm::raw_ostream &out) const override;
  std::error_code convertToErrorCode() const override { return llvm::inconvertibleErrorCode(); }
};

llvm::Expected<std::vector<Statement>> parseStatements(llvm::StringRef text);

} // namespace cucc::ptx
