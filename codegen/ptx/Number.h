// The values and operators of PTX's constant expressions, with the types that ptxas gives them.
#pragma once

#include <llvm/ADT/StringRef.h>
#include <llvm/Support/Error.h>

namespace cucc::ptx {

struct Number {
  /// A Float is a 32-bit literal such as 0f3F800000. The other kinds have 64 bits.
  enum Kind : uint8_t { Signed, Unsigned, Float, Double } kind = Signed;
  uint64_t bits = 0;

  bool isInteger() const { return kind == Signed || kind == Unsigned; }
};

llvm::Expected<Number> parseNumber(llvm::StringRef literal);
llvm::Expected<Number> applyPrefix(char symbol, Number operand);
llvm::Expected<Number> applyInfix(llvm::StringRef symbol, Number left, Number right);

} // namespace cucc::ptx
