// The syntax tree of PTX, and its parser. Every name in the tree points into the parsed text.
#pragma once

#include "codegen/ptx/Types.h"

#include <llvm/ADT/SmallVector.h>
#include <llvm/Support/Error.h>
#include <llvm/Support/MathExtras.h>

#include <variant>
#include <vector>

namespace cucc::ptx {

struct Operand {
  enum Kind {
    Name,    ///< A register, label or function, a variable plus `bits`, or the sink `_`.
    Integer, ///< An integer constant, whose value is `bits`.
    Float,   ///< A literal such as 0f3F800000. `bits` holds the float's encoding.
    Double,  ///< Any other floating-point constant. `bits` holds the double's encoding.
    Address, ///< [name + bits, parts]. The name is optional; parts are texture coordinates.
    Element, ///< name[parts[0]]
    Vector,  ///< {parts}, or (parts) in a call.
    Pair,    ///< parts[0] | parts[1]
  };

  Kind kind = Name;
  llvm::StringRef name = {};
  uint64_t bits = 0;
  bool negated = false; ///< Whether `!` or `-` precedes the name.
  std::vector<Operand> parts = {};
  llvm::StringRef suffix = {}; ///< What follows the name's dot, as in %tid.x or r1.b0.
  /// Set for an initialiser such as 0xFF00(name), which selects one byte of an address. The value
  /// is the position of that byte's lowest bit.
  std::optional<unsigned> byteShift = std::nullopt;
};

struct Instruction {
  std::optional<Operand> guard;
  llvm::StringRef opcode;
  llvm::SmallVector<llvm::StringRef, 6> modifiers; ///< Includes the types. The dots are removed.
  std::vector<Operand> operands;
};

/// A register, a variable or a parameter.
struct Variable {
  llvm::StringRef text;
  std::string name;
  llvm::StringRef space;   ///< The state space, such as "global" or "reg".
  llvm::StringRef linkage; ///< "visible", "weak", "extern" or "".
  DataType type = kB32;
  unsigned vectorLength = 1;
  uint64_t count = 1; ///< The number of scalars. It is 0 for an array of unknown size.
  uint64_t alignment = 1;
  bool isArray = false; ///< Also true of a vector.
  bool isManaged = false;
  llvm::StringRef reference; ///< "texref", "surfref", "samplerref", or "" for plain data.
  std::vector<Operand> initialiser;

  uint64_t bytes() const { return count * llvm::divideCeil(type.bits, 8); }
};

/// A declaration such as `.reg .b32 r<3>`, which names r0, r1 and r2.
struct RegisterRange {
  Variable stem;
  uint64_t size;
};

/// The head of a kernel or a device function.
struct Signature {
  llvm::StringRef text, name, linkage;
  bool isKernel = false;
  std::vector<Variable> results, parameters;
};

/// The directives .callprototype and .calltargets, which give an indirect call its type.
struct Prototype {
  Signature signature;
};
struct CallTargets {
  llvm::StringRef name, firstTarget;
};

/// A second name for a device function.
struct Alias {
  llvm::StringRef text, name, target;
};

/// A list of labels for brx.idx.
struct BranchTargets {
  llvm::StringRef name;
  std::vector<std::string> labels;
};

struct Label {
  llvm::StringRef name;
};
// Braces are statements of their own, as one asm statement may open what another closes.
struct OpenBrace {};
struct CloseBrace {};

struct Statement {
  llvm::StringRef text;
  std::variant<Instruction, Variable, RegisterRange, Signature, Alias, Prototype, CallTargets,
               BranchTargets, Label, OpenBrace, CloseBrace>
      node;
};

/// A kernel or a device function.
struct Routine : Signature {
  uint64_t maxThreads = 0;
  llvm::SmallVector<uint32_t, 3> requiredBlockSize; ///< Empty, or x, y and z.
  std::vector<Statement> body; ///< Includes the braces. A declaration has none.
};

/// A translation unit: everything from one .version directive to the next.
struct Unit {
  std::vector<Variable> variables;
  std::vector<Routine> routines;
  std::vector<Alias> aliases;
};

/// An error in a statement. `statement` points into the parsed text, which gives its line number.
struct StatementError : llvm::ErrorInfo<StatementError> {
  static inline char ID;
  llvm::StringRef statement;
  std::string problem;

  StatementError(llvm::StringRef statement, std::string problem)
      : statement(statement), problem(std::move(problem)) {}
  void log(llvm::raw_ostream &out) const override;
  std::error_code convertToErrorCode() const override { return llvm::inconvertibleErrorCode(); }
};

/// parseStatements parses the text of an asm statement, and parseUnits the text of a whole module.
llvm::Expected<std::vector<Statement>> parseStatements(llvm::StringRef text);
llvm::Expected<std::vector<Unit>> parseUnits(llvm::StringRef text);

} // namespace cucc::ptx
