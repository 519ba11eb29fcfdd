#include "codegen/ptx/Number.h"

#include <llvm/ADT/APInt.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSwitch.h>
#include <llvm/ADT/bit.h>

using namespace llvm;

namespace cucc::ptx {
namespace {

Error mismatch(const Twine &symbol) {
  return createStringError("the operands of '" + symbol + "' have the wrong type");
}

template <class T> std::optional<Number> compare(StringRef symbol, T a, T b) {
  const std::optional<bool> outcome = StringSwitch<std::optional<bool>>(symbol)
                                          .Case("==", a == b)
                                          .Case("!=", a != b)
                                          .Case("<", a < b)
                                          .Case("<=", a <= b)
                                          .Case(">", a > b)
                                          .Case(">=", a >= b)
                                          .Default(std::nullopt);
  return outcome ? std::optional(Number{Number::Signed, *outcome}) : std::nullopt;
}

Expected<Number> applyToDoubles(StringRef symbol, double a, double b) {
  if (const std::optional<Number> outcome = compare(symbol, a, b))
    return *outcome;
  if (!StringRef("+-*/").contains(symbol))
    return mismatch(symbol);
  const double result = StringSwitch<double>(symbol)
                            .Case("+", a + b)
                            .Case("-", a - b)
                            .Case("*", a * b)
                            .Default(a / b);
  return Number{Number::Double, bit_cast<uint64_t>(result)};
}

Expected<Number> applyToIntegers(StringRef symbol, Number left, Number right) {
  const uint64_t a = left.bits, b = right.bits;
  if (symbol == "<<")
    return Number{left.kind, a << b % 64};
  if (symbol == ">>")
    return Number{left.kind, left.kind == Number::Signed ? int64_t(a) >> b % 64 : a >> b % 64};
  if (symbol == "&&" || symbol == "||")
    return Number{Number::Signed, symbol == "&&" ? a && b : a || b};

  const bool isSigned = left.kind == Number::Signed && right.kind == Number::Signed;
  const Number::Kind kind = isSigned ? Number::Signed : Number::Unsigned;
  if (const auto outcome = isSigned ? compare<int64_t>(symbol, a, b) : compare(symbol, a, b))
    return *outcome;
  if ((symbol == "/" || symbol == "%") && b == 0)
    return createStringError("division by zero");
  if (symbol == "%")
    return Number{Number::Unsigned, a % b};
  if (symbol == "/")
    return Number{kind, isSigned ? uint64_t(__int128_t(int64_t(a)) / int64_t(b)) : a / b};
  return Number{kind, StringSwitch<uint64_t>(symbol)
                          .Case("|", a | b)
                          .Case("^", a ^ b)
                          .Case("&", a & b)
                          .Case("+", a + b)
                          .Case("-", a - b)
                          .Default(a * b)};
}

} // namespace

Expected<Number> parseNumber(StringRef literal) {
  uint64_t bits = 0;
  if (literal == "WARP_SZ")
    return Number{Number::Signed, 32};
  if (literal.starts_with_insensitive("0f") && literal.size() == 10 &&
      !literal.drop_front(2).getAsInteger(16, bits))
    return Number{Number::Float, bits};
  if (literal.starts_with_insensitive("0d") && literal.size() == 18 &&
      !literal.drop_front(2).getAsInteger(16, bits))
    return Number{Number::Double, bits};
  StringRef digits = literal;
  const bool isUnsigned = digits.consume_back("U");
  if (APInt value; !digits.getAsInteger(0, value) &&
                   (value.getActiveBits() <= 64 || digits.starts_with_insensitive("0x"))) {
    bits = value.zextOrTrunc(64).getZExtValue();
    return Number{isUnsigned || int64_t(bits) < 0 ? Number::Unsigned : Number::Signed, bits};
  }
  if (double value = 0; literal.find_first_of(".eE") != StringRef::npos &&
                        !literal.contains_insensitive('x') && to_float(literal, value))
    return Number{Number::Double, bit_cast<uint64_t>(value)};
  return createStringError("expected a number");
}

Expected<Number> applyPrefix(char symbol, Number operand) {
  if (symbol == '+')
    return operand;
  const uint64_t signBit = uint64_t{1} << (operand.kind == Number::Float ? 31 : 63);
  if (symbol == '-')
    return Number{operand.kind, operand.isInteger() ? 0 - operand.bits : operand.bits ^ signBit};
  if (!operand.isInteger())
    return mismatch(Twine(symbol));
  return symbol == '~' ? Number{Number::Unsigned, ~operand.bits}
                       : Number{Number::Signed, !operand.bits};
}

Expected<Number> applyInfix(StringRef symbol, Number left, Number right) {
  if (left.isInteger() && right.isInteger())
    return applyToIntegers(symbol, left, right);
  if (left.kind == Number::Double && right.kind == Number::Double)
    return applyToDoubles(symbol, bit_cast<double>(left.bits), bit_cast<double>(right.bits));
  return mismatch(symbol);
}

} // namespace cucc::ptx
