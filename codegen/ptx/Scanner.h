#pragma once

#include "codegen/ptx/Number.h"
#include "codegen/ptx/Parser.h"

namespace cucc::ptx {

/// Takes tokens and constants from PTX text. After the first error it has no more text.
class Scanner {
public:
  explicit Scanner(llvm::StringRef text) : rest(text) {}

  /// `result`, unless there has been an error.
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

  /// Skips blanks and comments, and returns the next character or 0.
  char peek();
  bool atName(bool mayBeNegated = false);
  bool atDirective();

  bool accept(llvm::StringRef symbol) { return peek() && rest.consume_front(symbol); }
  bool acceptWord(llvm::StringRef whole);
  void expect(llvm::StringRef symbol);
  void skipPast(char end) { rest = rest.substr(std::min(rest.find(end), rest.size()) + 1); }

  /// Takes an identifier or a number, with any dotted suffixes.
  llvm::StringRef word();
  llvm::StringRef name();
  /// Takes a constant expression.
  Number expression();
  uint64_t integer() { return requireInteger(expression()); }
  /// Takes no infix operator, for where `>` or a name that starts with `%` follows.
  uint64_t integerTerm() { return requireInteger(term()); }

private:
  Number term();
  Number operation(unsigned leastPrecedence);
  Number check(llvm::Expected<Number> result);
  uint64_t requireInteger(Number number);

  llvm::StringRef rest, start;
  std::string problem;
  unsigned nesting = 0;
};

} // namespace cucc::ptx
