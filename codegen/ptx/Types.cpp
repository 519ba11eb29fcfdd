#include "codegen/ptx/Types.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/IR/DerivedTypes.h>

using namespace llvm;

namespace cucc::ptx {

using enum DataType::Kind;

// clang-format off
constexpr DataType kTypes[] = {
    kPred,
    {"b1", Untyped, 1}, {"b8", Untyped, 8}, {"b16", Untyped, 16}, kB32, kB64, {"b128", Untyped, 128},
    {"u2", Unsigned, 2}, {"u4", Unsigned, 4}, {"u8", Unsigned, 8}, {"u16", Unsigned, 16}, kU32,
    {"u64", Unsigned, 64},
    {"s2", Signed, 2}, {"s4", Signed, 4}, {"s8", Signed, 8}, {"s16", Signed, 16}, kS32,
    {"s64", Signed, 64},
    {"f16", FloatingPoint, 16}, {"bf16", FloatingPoint, 16}, {"tf32", FloatingPoint, 32}, kF32, {"f64", FloatingPoint, 64},
    {"f16x2", FloatingPoint, 32, 2}, {"bf16x2", FloatingPoint, 32, 2}};
// clang-format on

const DataType *findType(StringRef name) {
  const DataType *type = find_if(kTypes, [&](const DataType &t) { return t.name == name; });
  return type == std::end(kTypes) ? nullptr : type;
}

DataType DataType::element() const { return elements == 1 ? *this : *findType(name.drop_back(2)); }

DataType DataType::withBits(unsigned width) const {
  const DataType *type =
      find_if(kTypes, [&](const DataType &t) { return t.kind == kind && t.bits == width; });
  return type == std::end(kTypes) ? DataType{name, kind, width} : *type;
}

Type *DataType::lower(LLVMContext &context) const {
  if (name == "f32")
    return Type::getFloatTy(context);
  return name == "f64" ? Type::getDoubleTy(context) : IntegerType::get(context, bits);
}

} // namespace cucc::ptx
