#include "codegen/ptx/Scanner.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/SaveAndRestore.h>

using namespace llvm;

namespace cucc::ptx {

/// Limits the recursion, so that no expression can overflow the stack.
constexpr unsigned kMaxNesting = 64;

/// The infix operators and their precedences. "<<" must come before its prefix "<".
constexpr std::pair<StringLiteral, unsigned> kOperators[] = {
    {"||", 1}, {"&&", 2}, {"|", 3}, {"^", 4}, {"&", 5}, {"==", 6}, {"!=", 6}, {"<<", 8}, {">>", 8},
    {"<=", 7}, {">=", 7}, {"<", 7}, {">", 7}, {"+", 9}, {"-", 9},  {"*", 10}, {"/", 10}, {"%", 10}};

static bool startsName(char c) { return isAlpha(c) || c == '_' || c == '$' || c == '%'; }
static bool continuesName(char c) { return isAlnum(c) || c == '_' || c == '$'; }

/// Whether `text` starts with what the C preprocessor leaves of #line. ptxas has no preprocessor of
/// its own.
static bool startsLineMarker(StringRef text) {
  if (!text.consume_front("#"))
    return false;
  text = text.ltrim(" \t");
  return text.starts_with("line") || (!text.empty() && isDigit(text.front()));
}

void Scanner::fail(const Twine &message) {
  if (problem.empty())
    problem = message.str();
  rest = rest.take_back(0);
}

char Scanner::peek() {
  for (;;) {
    rest = rest.ltrim();
    if (rest.starts_with("//") || startsLineMarker(rest))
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

void Scanner::skipPast(char closer) {
  while (peek() && peek() != closer)
    if (!acceptString())
      rest = rest.drop_front();
  expect(StringRef(&closer, 1));
}

bool Scanner::acceptString() {
  if (!accept("\""))
    return false;
  rest = rest.drop_until([](char c) { return c == '"'; });
  expect("\"");
  return true;
}

StringRef Scanner::word() {
  size_t size = peek() == '.' || peek() == '%';
  while (size < rest.size()) {
    if (rest.front() == '.' && rest.substr(size).starts_with("::"))
      size += 2;
    else if (continuesName(rest[size]))
      ++size;
    else
      break;
  }
  StringRef taken = rest.take_front(size);
  rest = rest.drop_front(size);
  return taken;
}

StringRef Scanner::literal() {
  peek();
  const StringRef before = rest;
  auto takeDigits = [&] {
    rest = rest.drop_while([](char c) { return continuesName(c) || c == '.'; });
    return before.drop_back(rest.size());
  };
  const StringRef taken = takeDigits();
  // In a literal such as 1e-3, the sign belongs to the exponent and is not an operator.
  if (taken.ends_with_insensitive("e") && taken.find_first_of("xXdDfF") == StringRef::npos &&
      (rest.consume_front("-") || rest.consume_front("+")))
    return takeDigits();
  return taken;
}

StringRef Scanner::name() {
  if (!startsName(peek()))
    fail("expected a name");
  return word();
}

Number Scanner::check(Expected<Number> result) {
  if (result)
    return *result;
  fail(toString(result.takeError()));
  return {};
}

uint64_t Scanner::requireInteger(Number number) {
  if (!number.isInteger())
    fail("expected an integer");
  return number.bits;
}

Number Scanner::term() {
  SaveAndRestore deeper(nesting, nesting + 1);
  if (nesting > kMaxNesting) {
    fail("the expression is nested too deeply");
    return {};
  }
  for (const StringRef symbol : {"-", "+", "~", "!"})
    if (accept(symbol))
      return check(applyPrefix(symbol.front(), term()));
  if (accept("(")) {
    if (const bool isSigned = acceptWord(".s64"); isSigned || acceptWord(".u64")) {
      expect(")");
      return {isSigned ? Number::Signed : Number::Unsigned, requireInteger(term())};
    }
    const Number value = expression();
    expect(")");
    return value;
  }
  return check(parseNumber(literal()));
}

Number Scanner::infixExpression(unsigned minPrecedence) {
  Number value = term();
  while (peek()) {
    const auto *next = find_if(kOperators, [&](auto row) { return rest.starts_with(row.first); });
    if (next == std::end(kOperators) || next->second < minPrecedence)
      break;
    const auto [symbol, precedence] = *next;
    accept(symbol);
    value = check(applyInfix(symbol, value, infixExpression(precedence + 1)));
  }
  return value;
}

Number Scanner::expression() {
  const Number value = infixExpression(1);
  if (!accept("?"))
    return value;
  SaveAndRestore deeper(nesting, nesting + 1);
  const Number ifTrue = expression();
  expect(":");
  const Number ifFalse = expression();
  return requireInteger(value) ? ifTrue : ifFalse;
}

bool Scanner::atName(bool mayBeNegated) {
  StringRef next = peek() && mayBeNegated ? rest.ltrim("!- \t") : rest;
  return !next.empty() && startsName(next.front()) && next.take_while(continuesName) != "WARP_SZ";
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
