#pragma once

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
  uint64_t integerTerm();
  uint64_t integer(unsigned leastPrecedence = 1);
  /// Takes a floating-point literal if one comes next.
  std::optional<Operand> real();

private:
  llvm::StringRef rest, start;
  std::string problem;
  unsigned nesting = 0;
};

} // namespace cucc::ptx
