// Expressions that ISO C++ forbids and nvcc gives their obvious meaning.
#include "cudafe/dialect/Dialect.h"
#include "cudafe/dialect/Wrap.h"

#include <clang/Basic/OperatorPrecedence.h>
#include <clang/Sema/Sema.h>

using namespace clang;

namespace cucc::cudafe::dialect {
namespace {

/// Device code that runs. Elsewhere g++ rejects these too, or a template may be testing for them.
bool isLenientContext(Sema &sema) { return isDeviceCode(sema) && !sema.isUnevaluatedContext(); }

/// `1u << 32` shifts every bit out. Clang would fold it to poison before any pass could see it, so
/// the operands are given the values of a shift by zero that has that result.
ExprResult defineWideShift(Sema &sema, ExprResult result) {
  auto *shift = result.isUsable() ? dyn_cast<BinaryOperator>(result.get()) : nullptr;
  if (!shift || !shift->isShiftOp() || shift->isInstantiationDependent() ||
      !shift->getType()->isIntegerType() || sema.isUnevaluatedContext() ||
      sema.isConstantEvaluatedContext())
    return result;
  const ASTContext &context = sema.Context;
  const unsigned width = context.getIntWidth(shift->getType());
  Expr::EvalResult count, value;
  if (!shift->getRHS()->EvaluateAsInt(count, context) || count.Val.getInt().ult(width) ||
      !shift->getLHS()->EvaluateAsInt(value, context))
    return result;
  const auto withValue = [&](Expr *operand, bool ones) {
    llvm::APSInt bits(context.getIntWidth(operand->getType()),
                      operand->getType()->isUnsignedIntegerOrEnumerationType());
    return ConstantExpr::Create(context, operand, APValue(ones ? ~bits : bits));
  };
  const bool fillsWithOnes = shift->getOpcode() == BO_Shr && value.Val.getInt().isNegative();
  shift->setLHS(withValue(shift->getLHS(), fillsWithOnes));
  shift->setRHS(withValue(shift->getRHS(), false));
  return result;
}

/// `pointer > 0` compares with the null pointer.
void convertZeroToPointer(Sema &sema, const Expr *pointer, Expr *&zero) {
  if (pointer->getType()->isPointerType() && !pointer->isTypeDependent() &&
      zero->getType()->isIntegerType() &&
      zero->isNullPointerConstant(sema.Context, Expr::NPC_ValueDependentIsNotNull) &&
      isLenientContext(sema))
    zero = sema.ImpCastExprToType(zero, pointer->getType().getUnqualifiedType(), CK_NullToPointer)
               .get();
}

void adaptOrderedComparison(Sema &sema, Expr *&left, Expr *&right) {
  convertZeroToPointer(sema, left, right);
  convertZeroToPointer(sema, right, left);
}

/// `(int)pointer` keeps the low bits.
Expr *adaptNarrowingPointerCast(Sema &sema, QualType to, Expr *operand) {
  ASTContext &context = sema.Context;
  QualType from = operand->getType(), address = context.getUIntPtrType();
  if (operand->isTypeDependent() || !(from->isPointerType() || from->isArrayType()) ||
      !to->isIntegralType(context) || to->isBooleanType() ||
      context.getTypeSize(to) >= context.getTypeSize(address) || !isLenientContext(sema))
    return operand;
  SourceLocation begin = operand->getBeginLoc();
  ExprResult wide = sema.BuildCStyleCastExpr(
      begin, context.getTrivialTypeSourceInfo(address, begin), begin, operand);
  return wide.isUsable() ? wide.get() : operand;
}

} // namespace

void passObjectsAsIntegers(Sema &sema, CallExpr &call) {
  ASTContext &context = sema.Context;
  for (unsigned i = 1; i < call.getNumArgs(); ++i) {
    Expr *object = call.getArg(i);
    if (!object->getType()->isRecordType() || object->isTypeDependent())
      continue;
    // Clang has put a trap before an object that is not trivial.
    if (auto *comma = dyn_cast<BinaryOperator>(object); comma && comma->isCommaOp())
      object = comma->getRHS();
    QualType bits =
        context.getIntTypeForBitwidth(context.getTypeSize(object->getType()), /*Signed=*/false);
    if (bits.isNull())
      continue;
    Expr *stored = sema.TemporaryMaterializationConversion(object).get();
    Expr *view = sema.ImpCastExprToType(stored, bits, CK_LValueBitCast, VK_LValue).get();
    call.setArg(i, sema.DefaultArgumentPromotion(view).get());
  }
}

CUCC_WRAP(ExprResult, actOnBinOp, Sema &sema, Scope *scope, SourceLocation location,
          tok::TokenKind kind, Expr *left, Expr *right) {
  if (llvm::is_contained({tok::less, tok::greater, tok::lessequal, tok::greaterequal}, kind))
    adaptOrderedComparison(sema, left, right);
  if (prec::Assignment == getBinOpPrecedence(kind, true, true))
    checkAssignment(sema, *left, location);
  // Assigning to a const member is an error only where the template is instantiated.
  if (kind == tok::equal && sema.CurContext->isDependentContext() && isa<MemberExpr>(left) &&
      left->getType().isConstQualified() && left->getType()->isScalarType())
    return BinaryOperator::Create(sema.Context, left, right, BO_Assign, sema.Context.DependentTy,
                                  VK_LValue, OK_Ordinary, location, sema.CurFPFeatureOverrides());
  return defineWideShift(sema, original::actOnBinOp(sema, scope, location, kind, left, right));
}

CUCC_WRAP(ExprResult, buildBinOp, Sema &sema, Scope *scope, SourceLocation location,
          BinaryOperatorKind kind, Expr *left, Expr *right, bool inFold) {
  if (BinaryOperator::isRelationalOp(kind))
    adaptOrderedComparison(sema, left, right);
  return defineWideShift(sema,
                         original::buildBinOp(sema, scope, location, kind, left, right, inFold));
}

CUCC_WRAP(ExprResult, buildCStyleCastExpr, Sema &sema, SourceLocation open, TypeSourceInfo *type,
          SourceLocation close, Expr *operand) {
  return original::buildCStyleCastExpr(sema, open, type, close,
                                       adaptNarrowingPointerCast(sema, type->getType(), operand));
}

CUCC_WRAP(ExprResult, buildCXXFunctionalCastExpr, Sema &sema, TypeSourceInfo *written,
          QualType type, SourceLocation open, Expr *operand, SourceLocation close) {
  return original::buildCXXFunctionalCastExpr(
      sema, written, type, open, adaptNarrowingPointerCast(sema, type, operand), close);
}

/// An enumeration holds every value of its underlying type, in constant expressions too.
CUCC_WRAP(void, getValueRange, const EnumDecl &enumeration, llvm::APInt &pastMaximum,
          llvm::APInt &minimum) {
  unsigned bits = enumeration.getASTContext().getIntWidth(enumeration.getIntegerType());
  bool isSigned = enumeration.getNumNegativeBits() != 0;
  minimum = isSigned ? llvm::APInt::getSignedMinValue(bits) : llvm::APInt::getZero(bits);
  pastMaximum = minimum; // The range wraps around.
}

} // namespace cucc::cudafe::dialect
