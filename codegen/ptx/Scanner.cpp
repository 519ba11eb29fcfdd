#include "codegen/ptx/Scanner.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/bit.h>
#include <llvm/Support/SaveAndRestore.h>

using namespace llvm;

namespace cucc::ptx {
namespace {

constexpr unsigned kMaxNesting = 64;

struct InfixOperator {
  StringLiteral symbol;
  unsigned precedence;
  uint64_t (*apply)(uint64_t, uint64_t);
};

constexpr InfixOperator kOperators[] = {
    {"|", 1, [](uint64_t a, uint64_t b) { return a | b; }},
    {"^", 2, [](uint64_t a, uint64_t b) { return a ^ b; }},
    {"&", 3, [](uint64_t a, uint64_t b) { return a & b; }},
    {"<<", 4, [](uint64_t a, uint64_t b) { return b < 64 ? a << b : 0; }},
    {">>", 4, [](uint64_t a, uint64_t b) { return uint64_t(int64_t(a) >> (b < 64 ? b : 63)); }},
    {"+", 5, [](uint64_t a, uint64_t b) { return a + b; }},
    {"-", 5, [](uint64_t a, uint64_t b) { return a - b; }},
    {"*", 6, [](uint64_t a, uint64_t b) { return a * b; }},
    {"/", 6, [](uint64_t a, uint64_t b) { return uint64_t(__int128_t(int64_t(a)) / int64_t(b)); }}};

} // namespace

static bool startsName(char c) { return isAlpha(c) || c == '_' || c == '$' || c == '%'; }

void Scanner::fail(const Twine &message) {
  if (problem.empty())
    problem = message.str();
  rest = rest.take_back(0);
}

char Scanner::peek() {
  for (;;) {
    rest = rest.ltrim();
    if (rest.starts_with("//"))
      rest = rest.drop_until([](char c) { return c == '\n'; });
    else if (rest.consume_front("/*"))
      rest = rest.substr(std::min(rest.find("*/"), rest.size()) + 2);
    else
      return rest.empty() ? 0 : rest.front();
  }
}

void Scanner::expect(StringRef symbol) {
  if (!accept(symbol))
    fail("expected '" + symbol + "'");
}

StringRef Scanner::word() {
  peek();
  size_t size = 0;
  while (size < rest.size()) {
    if (rest.substr(size).starts_with("::"))
      size += 2;
    else if (startsName(rest[size]) || isDigit(rest[size]) || rest[size] == '.')
      ++size;
    else
      break;
  }
  StringRef taken = rest.take_front(size);
  rest = rest.drop_front(size);
  return taken;
}

StringRef Scanner::name() {
  if (!startsName(peek()))
    fail("expected a name");
  return word();
}

uint64_t Scanner::integerTerm() {
  SaveAndRestore deeper(nesting, nesting + 1);
  if (nesting > kMaxNesting)
    return fail("the expression is nested too deeply"), 0;
  if (accept("-"))
    return 0 - integerTerm();
  if (accept("~"))
    return ~integerTerm();
  if (accept("!"))
    return !integerTerm();
  if (accept("+"))
    return integerTerm();
  if (accept("(")) {
    uint64_t value = integer();
    return expect(")"), value;
  }
  StringRef digits = word();
  uint64_t value = 32;
  if (digits != "WARP_SZ" && digits.rtrim('U').getAsInteger(0, value))
    fail("expected an integer");
  return value;
}

uint64_t Scanner::integer(unsigned leastPrecedence) {
  uint64_t value = integerTerm();
  for (;;) {
    const InfixOperator *next = find_if(kOperators, [&](const InfixOperator &candidate) {
      return candidate.precedence >= leastPrecedence && accept(candidate.symbol);
    });
    if (next == std::end(kOperators))
      return value;
    uint64_t right = integer(next->precedence + 1);
    if (next->symbol == "/" && !right)
      return fail("division by zero"), 0;
    value = next->apply(value, right);
  }
}

std::optional<Operand> Scanner::real() {
  StringRef before = rest;
  bool negative = accept("-");
  StringRef digits = word();
  uint64_t bits = 0;
  if (digits.starts_with_insensitive("0f") && digits.size() == 10 &&
      !digits.drop_front(2).getAsInteger(16, bits))
    return Operand{Operand::Float, {}, bits ^ uint64_t(negative) << 31, false, {}};
  if (digits.starts_with_insensitive("0d") && digits.size() == 18 &&
      !digits.drop_front(2).getAsInteger(16, bits))
    return Operand{Operand::Double, {}, bits ^ uint64_t(negative) << 63, false, {}};
  if (digits.find_first_of(".eE") != StringRef::npos && !digits.contains_insensitive('x') &&
      !startsName(digits.front())) {
    if (digits.ends_with_insensitive("e") && (accept("-") || accept("+")))
      digits = StringRef(digits.begin(), word().end() - digits.begin());
    if (double value = 0; to_float(digits, value))
      return Operand{Operand::Double, {}, bit_cast<uint64_t>(negative ? -value : value), false, {}};
  }
  rest = before;
  return std::nullopt;
}

bool Scanner::atName(bool mayBeNegated) {
  StringRef next = peek() && mayBeNegated ? rest.ltrim("!- \t") : rest;
  return !next.empty() && startsName(next.front()) && !next.starts_with("WARP_SZ");
}

bool Scanner::atDirective() { return peek() == '.' && rest.size() > 1 && !isDigit(rest[1]); }

bool Scanner::acceptWord(StringRef whole) {
  StringRef before = rest;
  if (word() == whole)
    return true;
  rest = before;
  return false;
}

} // namespace cucc::ptx
