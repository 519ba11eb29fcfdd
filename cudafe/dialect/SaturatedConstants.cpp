// `int best = INFINITY` is undefined in C++, and Clang folds it to poison before any pass of ours
// sees a conversion. A GPU saturates, and so does g++ when it folds. So a conversion of a constant
// that is out of range is given that value as soon as Sema builds it.
#include "cudafe/dialect/Hook.h"

using namespace clang;

namespace cucc::cudafe::dialect {
namespace {

/// Returns the integer of type `type` for `number`, if `number` is out of its range. The device's
/// is the one that codegen/portable/DefineArithmetic.cpp computes at run time.
std::optional<llvm::APSInt> saturate(const ASTContext &context, const llvm::APFloat &number,
                                     QualType type) {
  const unsigned width = context.getIntWidth(type);
  const bool isUnsigned = type->isUnsignedIntegerOrEnumerationType();
  bool isExact = false;
  llvm::APSInt result(width, isUnsigned);
  if (number.convertToInteger(result, llvm::RoundingMode::TowardZero, &isExact) !=
      llvm::APFloat::opInvalidOp)
    return std::nullopt;
  if (!context.getLangOpts().CUDAIsDevice)
    return result;
  llvm::APSInt wide(std::max(32u, width), isUnsigned);
  number.convertToInteger(wide, llvm::RoundingMode::TowardZero, &isExact);
  if (number.isNaN() && (width > 32 || llvm::APFloat::getSizeInBits(number.getSemantics()) > 32))
    wide.setSignBit();
  return wide.extOrTrunc(width);
}

} // namespace

/// Sema builds every arithmetic conversion with this function, a cast's too.
CUCC_HOOK(ExprResult, impCastExprToType, Sema &sema, Expr *operand, QualType type, CastKind kind,
          ExprValueKind category, const CXXCastPath *path, CheckedConversionKind origin) {
  ExprResult cast = original::impCastExprToType(sema, operand, type, kind, category, path, origin);
  llvm::APFloat number(0.0);
  if (kind != CK_FloatingToIntegral || !cast.isUsable() || !type->isIntegralOrEnumerationType() ||
      operand->isInstantiationDependent() || sema.isSFINAEContext() ||
      !operand->EvaluateAsFloat(number, sema.Context, Expr::SE_AllowUndefinedBehavior))
    return cast;
  const std::optional<llvm::APSInt> value = saturate(sema.Context, number, type);
  return value ? ConstantExpr::Create(sema.Context, cast.get(), APValue(*value)) : cast;
}

} // namespace cucc::cudafe::dialect
