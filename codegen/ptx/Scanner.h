#pragma once

#include "codegen/ptx/Number.h"
#include "codegen/ptx/Parser.h"

namespace cucc::ptx {

/// Takes (consumes) tokens and constant expressions from PTX text. After the first error it behaves
/// as if the text had ended.
class Scanner {
public:
  explicit Scanner(llvm::StringRef text) : rest(text) {}

  /// Returns `result`, or the first error if there was one.
  template <class T> llvm::Expected<T> finish(T result) {
    if (!problem.empty())
      return llvm::make_error<StatementError>(
          start.take_until([](char c) { return c == ';' || c == '\n'; }), problem);
    return result;
  }

protected:
  /// Marks the start of a statement; taken() is the text since then.
  void begin() { start = rest; }
  llvm::StringRef taken() const { return start.drop_back(rest.size()); }
  void fail(const llvm::Twine &message);

  /// Skips blanks, comments and line markers, and returns the next character or 0.
  char peek();
  bool atName(bool mayBeNegated = false);
  bool atDirective();

  bool accept(llvm::StringRef symbol) { return peek() && rest.consume_front(symbol); }
  bool acceptWord(llvm::StringRef whole);
  void expect(llvm::StringRef symbol);
  /// Takes tokens up to and including the next `closer`.
  void skipPast(char closer);
  bool acceptString();

  /// Takes an identifier, or one directive, modifier or suffix with its dot.
  llvm::StringRef word();
  llvm::StringRef name();
  /// Takes the text of a number.
  llvm::StringRef literal();
  /// Takes a constant expression.
  Number expression();
  uint64_t integer() { return requireInteger(expression()); }
  /// Takes an integer without parsing infix operators. Use this where a `>` or `%` that follows is
  /// not an operator, as in `r<3>`.
  uint64_t integerTerm() { return requireInteger(term()); }

private:
  Number term();
  Number infixExpression(unsigned minPrecedence);
  Number check(llvm::Expected<Number> result);
  uint64_t requireInteger(Number number);

  llvm::StringRef rest, start;
  std::string problem;
  unsigned nesting = 0;
};

} // namespace cucc::ptx
