// PTX's fundamental types.
#pragma once

#include <llvm/ADT/StringRef.h>
#include <llvm/IR/Type.h>

namespace cucc::ptx {

struct DataType {
  enum Kind { Predicate, Untyped, Unsigned, Signed, FloatingPoint };

  llvm::StringRef name;
  Kind kind;
  unsigned bits;         ///< The total width of all elements.
  unsigned elements = 1; ///< 2 for f16x2.

  bool isSigned() const { return kind == Signed; }
  bool isFloatingPoint() const { return kind == FloatingPoint; }
  /// The type of one element of a packed type.
  DataType element() const;
  /// The integer type of the same kind with another width.
  DataType withBits(unsigned width) const;
  /// The IR type: float for f32, double for f64, and an integer for any other type.
  llvm::Type *lower(llvm::LLVMContext &context) const;
};

/// Returns null if `name`, which has no dot, is not a type.
const DataType *findType(llvm::StringRef name);

inline constexpr DataType kPred{"pred", DataType::Predicate, 1}, kB32{"b32", DataType::Untyped, 32},
    kB64{"b64", DataType::Untyped, 64}, kU32{"u32", DataType::Unsigned, 32},
    kS32{"s32", DataType::Signed, 32}, kF32{"f32", DataType::FloatingPoint, 32};

} // namespace cucc::ptx
