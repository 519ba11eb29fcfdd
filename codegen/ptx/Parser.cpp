// A recursive-descent parser that works on the text directly. After its first error it drops the
// rest of the text, so every loop ends and no caller has to check.

#include "codegen/ptx/Parser.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/bit.h>
#include <llvm/Support/SaveAndRestore.h>

using namespace llvm;

namespace cucc::ptx {
namespace {

constexpr unsigned kMaxNesting = 64;

struct BinaryOperator {
  StringLiteral symbol;
  unsigned precedence;
  uint64_t (*apply)(uint64_t, uint64_t);
};

constexpr BinaryOperator kOperators[] = {
    {"|", 1, [](uint64_t a, uint64_t b) { return a | b; }},
    {"^", 2, [](uint64_t a, uint64_t b) { return a ^ b; }},
    {"&", 3, [](uint64_t a, uint64_t b) { return a & b; }},
    {"<<", 4, [](uint64_t a, uint64_t b) { return b < 64 ? a << b : 0; }},
    {">>", 4, [](uint64_t a, uint64_t b) { return uint64_t(int64_t(a) >> (b < 64 ? b : 63)); }},
    {"+", 5, [](uint64_t a, uint64_t b) { return a + b; }},
    {"-", 5, [](uint64_t a, uint64_t b) { return a - b; }},
    {"*", 6, [](uint64_t a, uint64_t b) { return a * b; }},
    {"/", 6, [](uint64_t a, uint64_t b) { return uint64_t(__int128_t(int64_t(a)) / int64_t(b)); }}};

class Parser {
public:
  explicit Parser(StringRef text) : rest(text) {}

  Expected<std::vector<Statement>> parse() {
    std::vector<Statement> statements;
    while (peek()) {
      start = rest;
      if (std::optional<decltype(Statement::node)> node = statement())
        statements.push_back({start.drop_back(rest.size()), std::move(*node)});
    }
    if (!problem.empty())
      return make_error<StatementError>(
          start.take_until([](char c) { return c == ';' || c == '\n'; }), problem);
    return statements;
  }

private:
  StringRef rest, start;
  std::string problem;
  unsigned nesting = 0;

  void fail(const Twine &message) {
    if (problem.empty())
      problem = message.str();
    rest = rest.take_back(0);
  }

  /// Skips blanks and comments, and returns the next character or 0.
  char peek() {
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

  bool accept(StringRef symbol) { return peek() && rest.consume_front(symbol); }

  void expect(StringRef symbol) {
    if (!accept(symbol))
      fail("expected '" + symbol + "'");
  }

  static bool startsName(char c) { return isAlpha(c) || c == '_' || c == '$' || c == '%'; }

  /// Takes an identifier or a number, with any dotted suffixes.
  StringRef word() {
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

  StringRef name() {
    if (!startsName(peek()))
      fail("expected a name");
    return word();
  }

  uint64_t integerTerm() {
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

  uint64_t integer(unsigned leastPrecedence = 1) {
    uint64_t value = integerTerm();
    for (;;) {
      const BinaryOperator *next = find_if(kOperators, [&](const BinaryOperator &candidate) {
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

  /// Takes a floating-point literal if one comes next.
  std::optional<Operand> real() {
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
        return Operand{
            Operand::Double, {}, bit_cast<uint64_t>(negative ? -value : value), false, {}};
    }
    rest = before;
    return std::nullopt;
  }

  bool atName() { return startsName(peek()) && !rest.starts_with("WARP_SZ"); }

  Operand scalar() {
    if (std::optional<Operand> literal = real())
      return *literal;
    StringRef before = rest;
    bool negated = accept("!") || accept("-");
    if (atName())
      return {Operand::Name, word(), 0, negated, {}};
    rest = before;
    return {Operand::Integer, {}, integer(), false, {}};
  }

  Operand address() {
    Operand result{Operand::Address, atName() ? word() : StringRef(), 0, false, {}};
    if (result.name.empty() || peek() == '+' || peek() == '-')
      result.bits = integer();
    return expect("]"), result;
  }

  Operand operand() {
    if (accept("["))
      return address();
    if (accept("{")) {
      Operand vector{Operand::Vector, {}, 0, false, {}};
      do
        vector.parts.push_back(scalar());
      while (accept(","));
      return expect("}"), vector;
    }
    Operand first = scalar();
    return accept("|") ? Operand{Operand::Pair, {}, 0, false, {first, scalar()}} : first;
  }

  /// Appends the dotted modifiers in `first` and in the words that follow it.
  void modifiers(StringRef first, SmallVectorImpl<StringRef> &found) {
    first.split(found, '.', -1, false);
    while (peek() == '.' && rest.size() > 1 && !isDigit(rest[1]))
      word().split(found, '.', -1, false);
  }

  RegisterDeclaration registers(ArrayRef<StringRef> attributes) {
    RegisterDeclaration declaration{kB32, 1, {}};
    if (!attributes.empty() && (attributes.front() == "v2" || attributes.front() == "v4"))
      declaration.vectorLength = attributes.consume_front().back() - '0';
    if (const DataType *type = attributes.size() == 1 ? findType(attributes.front()) : nullptr)
      declaration.type = *type;
    else
      fail("expected the registers' type");
    do {
      declaration.names.push_back({name(), std::nullopt});
      if (accept("<")) {
        declaration.names.back().count = unsigned(integerTerm());
        expect(">");
      }
    } while (accept(","));
    return expect(";"), declaration;
  }

  std::optional<decltype(Statement::node)> directive() {
    SmallVector<StringRef> words;
    modifiers(word(), words);
    if (!words.empty() && words.front() == "reg")
      return registers(ArrayRef(words).drop_front());
    if (!words.empty() && words.front() == "pragma")
      rest = rest.split(';').second; // Its hints change no result.
    else
      fail("unsupported directive");
    return std::nullopt;
  }

  std::optional<decltype(Statement::node)> statement() {
    if (accept(";"))
      return std::nullopt;
    if (accept("{"))
      return OpenBrace{};
    if (accept("}"))
      return CloseBrace{};
    if (peek() == '.')
      return directive();

    Instruction instruction;
    if (accept("@")) {
      bool negated = accept("!");
      instruction.guard = Operand{Operand::Name, name(), 0, negated, {}};
    }
    StringRef first = name();
    if (!instruction.guard && accept(":"))
      return Label{first};
    instruction.opcode = first.split('.').first;
    modifiers(first.split('.').second, instruction.modifiers);
    if (peek() && peek() != ';') {
      do
        instruction.operands.push_back(operand());
      while (accept(","));
    }
    return expect(";"), instruction;
  }
};

} // namespace

void StatementError::log(raw_ostream &out) const {
  out << problem << " in PTX statement '" << statement.rtrim("; \t\r\n") << "'";
}

Expected<std::vector<Statement>> parseStatements(StringRef text) { return Parser(text).parse(); }

} // namespace cucc::ptx
