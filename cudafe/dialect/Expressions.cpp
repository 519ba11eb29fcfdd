// Accepts expressions that ISO C++ forbids but that nvcc compiles with their obvious meaning.
#include "cudafe/dialect/Hook.h"
#include "cudafe/dialect/HostDialect.h"

#include <clang/Basic/OperatorPrecedence.h>
#include <clang/Sema/Lookup.h>

using namespace clang;

namespace cucc::cudafe::dialect {
namespace {

/// Whether Sema is in code that is evaluated, and that g++ does not see or lets pass. In an
/// unevaluated operand a template may be testing whether these expressions are valid.
bool isLenientContext(Sema &sema) {
  return (isDeviceCode(sema) || isPermissive()) && !sema.isUnevaluatedContext();
}

/// Builds a cast that is not in the source. Its two parentheses share one location, which is how
/// source/Standardise.cpp recognises the cast and writes it out.
Expr *insertCast(Sema &sema, QualType to, Expr *operand) {
  SourceLocation begin = operand->getBeginLoc();
  ExprResult cast = sema.BuildCStyleCastExpr(
      begin, sema.Context.getTrivialTypeSourceInfo(to, begin), begin, operand);
  return cast.isUsable() ? cast.get() : operand;
}

/// On a GPU, `1u << 32` shifts every bit out, but Clang would fold it to poison before our passes
/// see it. So the left operand is given the GPU's result as its constant value, and the count is
/// given zero.
void shiftEveryBitOut(const ASTContext &context, BinaryOperator &shift, bool isNegative) {
  const auto withValue = [&](Expr *operand, bool ones) {
    llvm::APSInt bits(context.getIntWidth(operand->getType()),
                      operand->getType()->isUnsignedIntegerOrEnumerationType());
    return ConstantExpr::Create(context, operand, APValue(ones ? ~bits : bits));
  };
  shift.setLHS(withValue(shift.getLHS(), shift.getOpcode() == BO_Shr && isNegative));
  shift.setRHS(withValue(shift.getRHS(), false));
}

/// Rewrites `-1 << 2`, which is a constant expression only from C++20 on, as
/// `int(unsigned(-1) << 2)`, which always is.
Expr *shiftAsUnsigned(Sema &sema, BinaryOperator &shift) {
  QualType type = shift.getType(), bits = sema.Context.getCorrespondingUnsignedType(type);
  shift.setLHS(insertCast(sema, bits, shift.getLHS()));
  shift.setType(bits);
  return insertCast(sema, type, &shift);
}

/// Gives a shift of constants the result that a GPU would compute.
ExprResult defineConstantShift(Sema &sema, ExprResult result) {
  auto *shift = result.isUsable() ? dyn_cast<BinaryOperator>(result.get()) : nullptr;
  if (!shift || !shift->isShiftOp() || shift->isInstantiationDependent() ||
      !shift->getType()->isIntegerType() || sema.isUnevaluatedContext())
    return result;
  Expr::EvalResult left, right;
  if (!shift->getRHS()->EvaluateAsInt(right, sema.Context) ||
      !shift->getLHS()->EvaluateAsInt(left, sema.Context))
    return result;
  const llvm::APSInt &value = left.Val.getInt(), &count = right.Val.getInt();
  if (count.uge(value.getBitWidth())) {
    if (!sema.isConstantEvaluatedContext() || isLenientContext(sema))
      shiftEveryBitOut(sema.Context, *shift, value.isNegative());
  } else if (shift->getOpcode() == BO_Shl && value.isSigned() &&
             (value.isNegative() || count.ugt(value.countl_zero())) && isDeviceCode(sema)) {
    return shiftAsUnsigned(sema, *shift);
  }
  return result;
}

/// Converts `zero` to a null pointer in comparisons such as `pointer > 0` and `pointer == false`.
void convertZeroToPointer(Sema &sema, const Expr *pointer, Expr *&zero, bool isOrdered) {
  if (!pointer->getType()->isPointerType() || pointer->isTypeDependent() ||
      !(zero->getType()->isIntegerType() || zero->getType()->isNullPtrType()) ||
      !isLenientContext(sema))
    return;
  const Expr *literal = zero->IgnoreParens();
  if (isa<CXXBoolLiteralExpr, CharacterLiteral>(literal)
          ? literal->EvaluateKnownConstInt(sema.Context).isZero()
          : isOrdered &&
                zero->isNullPointerConstant(sema.Context, Expr::NPC_ValueDependentIsNotNull))
    zero = sema.ImpCastExprToType(zero, pointer->getType().getUnqualifiedType(), CK_NullToPointer)
               .get();
}

/// Builds arithmetic on a `void *`, which advances in bytes. Clang can generate this code but
/// rejects it in C++, so the operator is checked with a `char *` in place of `pointer`.
ExprResult stepVoidPointer(Sema &sema, Expr *&pointer, llvm::function_ref<ExprResult()> build) {
  ASTContext &context = sema.Context;
  Expr *written = pointer;
  QualType type = written->getType().getUnqualifiedType();
  QualType bytes = context.getPointerType(context.CharTy);
  pointer = new (context) OpaqueValueExpr(
      written->getExprLoc(), bytes.withCVRQualifiers(written->getType().getCVRQualifiers()),
      written->getValueKind());
  ExprResult result = build();
  auto *step = result.isUsable() ? cast<BinaryOperator>(result.get()) : nullptr;
  if (auto *assignment = dyn_cast_if_present<CompoundAssignOperator>(step)) {
    assignment->setComputationLHSType(type);
    assignment->setComputationResultType(type);
    assignment->setLHS(written);
    assignment->setType(written->getType());
  } else if (step) {
    step->setLHS(sema.DefaultLvalueConversion(written).get());
    step->setType(type);
  }
  return result;
}

/// Returns an operator of the same category as `token`, such as `<` for any relational operator.
/// adaptOperator needs only the category, and Sema's exact mapping is private.
BinaryOperatorKind representativeOperator(tok::TokenKind token) {
  switch (getBinOpPrecedence(token, true, true)) {
  case prec::Relational:
    return BO_LT;
  case prec::Equality:
    return BO_EQ;
  case prec::Additive:
    return BO_Add;
  default:
    if (token == tok::equal)
      return BO_Assign;
    return token == tok::plusequal || token == tok::minusequal ? BO_AddAssign : BO_Comma;
  }
}

/// Adapts the operands of a binary operator, has Clang `build` it, and adapts the result.
ExprResult adaptOperator(Sema &sema, BinaryOperatorKind kind, Expr *&left, Expr *&right,
                         llvm::function_ref<ExprResult()> build) {
  right = matchVariableBounds(sema, left->getType(), right);
  if (kind == BO_Assign)
    right = adaptConversion(sema, left->getType(), right);
  if (BinaryOperator::isComparisonOp(kind)) {
    convertZeroToPointer(sema, left, right, BinaryOperator::isRelationalOp(kind));
    convertZeroToPointer(sema, right, left, BinaryOperator::isRelationalOp(kind));
  }
  if ((BinaryOperator::isAdditiveOp(kind) || kind == BO_AddAssign || kind == BO_SubAssign) &&
      left->getType()->isVoidPointerType() && right->getType()->isIntegralType(sema.Context) &&
      !right->isTypeDependent() && !sema.isUnevaluatedContext())
    return stepVoidPointer(sema, left, build);
  return defineConstantShift(sema, build());
}

/// Allows `(int)pointer`, which keeps the low bits, by first casting the operand to uintptr_t.
Expr *adaptNarrowingPointerCast(Sema &sema, QualType to, Expr *operand) {
  ASTContext &context = sema.Context;
  QualType from = operand->getType(), address = context.getUIntPtrType();
  if (operand->isTypeDependent() || !(from->isPointerType() || from->isArrayType()) ||
      !to->isIntegralType(context) || to->isBooleanType() ||
      context.getTypeSize(to) >= context.getTypeSize(address) || !isLenientContext(sema))
    return operand;
  return insertCast(sema, address, operand);
}

/// Whether the conversion is like that from `float **` to `const float **`. It may also be from an
/// array of `float *`.
bool addsInnerConst(ASTContext &context, QualType from, QualType to) {
  if (!(from->isPointerType() || from->isArrayType()) || from->isDependentType())
    return false;
  const QualType row =
      from->isArrayType() ? context.getAsArrayType(from)->getElementType() : from->getPointeeType();
  return row->isPointerType() && !row->getPointeeType().isConstQualified() &&
         !row.hasQualifiers() &&
         context.hasSameType(to->getPointeeType(),
                             context.getPointerType(row->getPointeeType().withConst()));
}

/// Whether `operand` is like `(size_t)0` or `T(0)`, which were null pointers before C++11.
bool isZeroCastToInteger(const Expr &operand) {
  const auto *literal = dyn_cast<IntegerLiteral>(operand.IgnoreParenCasts());
  return literal && literal->getValue().isZero() && isa<ExplicitCastExpr>(operand.IgnoreParens()) &&
         operand.getType()->isBuiltinType() && operand.getType()->isIntegerType();
}

/// Whether argument-dependent lookup of `callee` finds anything but `function`.
bool argumentsBringOverload(Sema &sema, const Expr &callee, const FunctionDecl &function,
                            ArrayRef<Expr *> arguments) {
  const auto *name = dyn_cast<UnresolvedLookupExpr>(&callee);
  if (!name || !name->requiresADL())
    return false;
  ADLResult found;
  sema.ArgumentDependentLookup(name->getName(), name->getNameLoc(), arguments, found);
  return llvm::any_of(found, [&](const NamedDecl *candidate) {
    return !declaresSameEntity(candidate->getUnderlyingDecl(), &function);
  });
}

} // namespace

Expr *adaptConversion(Sema &sema, QualType to, Expr *operand) {
  // A list of expressions in parentheses has no type.
  if (!to->isPointerType() || isa<ParenListExpr, InitListExpr>(operand))
    return operand;
  if (isZeroCastToInteger(*operand) && !sema.isUnevaluatedContext())
    return insertCast(sema, to, operand);
  if (!isLenientContext(sema))
    return operand;
  QualType from = operand->getType();
  const bool isFunction = from->isFunctionType() || from->isFunctionPointerType();
  const bool isNullCharacter =
      isa<CharacterLiteral>(operand) && cast<CharacterLiteral>(operand)->getValue() == 0;
  return (isFunction && to->isVoidPointerType()) || isNullCharacter ||
                 addsInnerConst(sema.Context, from, to)
             ? insertCast(sema, to, operand)
             : operand;
}

Expr *viewVectorAsArray(Sema &sema, Expr *base) {
  if (!base || !base->isLValue() || base->getObjectKind() != OK_Ordinary ||
      base->isInstantiationDependent() || !base->getType()->isVectorType() ||
      base->getType()->isExtVectorType())
    return base;
  // A constant expression cannot hold the cast.
  ASTContext &context = sema.Context;
  const FunctionDecl *function = sema.getCurFunctionDecl(/*AllowLambda=*/false);
  const VarDecl *variable = namedVariable(*base->IgnoreParens());
  if ((function && function->isConstexpr()) ||
      (variable && variable->isUsableInConstantExpressions(context)))
    return base;
  const auto *vector = base->getType()->castAs<VectorType>();
  const QualType array = context.getConstantArrayType(
      vector->getElementType().withCVRQualifiers(base->getType().getCVRQualifiers()),
      llvm::APInt(64, vector->getNumElements()), nullptr, ArraySizeModifier::Normal, 0);
  return dereference(context, sema.ImpCastExprToType(addressOf(context, base),
                                                     context.getPointerType(array), CK_BitCast)
                                  .get());
}

void adaptArguments(Sema &sema, const Expr &callee, MultiExprArg arguments) {
  const auto *overloads = dyn_cast<OverloadExpr>(&callee);
  const Decl *named = overloads && overloads->getNumDecls() == 1
                          ? overloads->decls_begin()->getUnderlyingDecl()
                          : callee.getReferencedDeclOfCallee();
  const auto *function = dyn_cast_if_present<FunctionDecl>(named);
  if (function)
    matchAtomicOperands(sema, *function, arguments);
  if (!function || (overloads && Expr::hasAnyTypeDependentArguments(arguments)))
    return;
  SmallVector<Expr *> adapted(arguments);
  for (auto [parameter, argument] : llvm::zip(function->parameters(), adapted))
    argument = adaptConversion(sema, parameter->getType(), argument);
  if (!llvm::equal(adapted, arguments) &&
      !argumentsBringOverload(sema, callee, *function, arguments))
    llvm::copy(adapted, arguments.begin());
}

void passObjectsAsIntegers(Sema &sema, CallExpr &call) {
  ASTContext &context = sema.Context;
  for (unsigned i = 1; i < call.getNumArgs(); ++i) {
    Expr *object = call.getArg(i);
    if (!object->getType()->isRecordType() || object->isTypeDependent())
      continue;
    // Clang has rewritten a non-trivial argument as `(trap, object)`. Keep only the object.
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

/// The parser builds binary operators through this function.
CUCC_HOOK(ExprResult, actOnBinOp, Sema &sema, Scope *scope, SourceLocation location,
          tok::TokenKind kind, Expr *left, Expr *right) {
  if (getBinOpPrecedence(kind, true, true) == prec::Assignment)
    checkAssignment(sema, *left, location);
  // Assigning to a const member or variable is an error only where the template is instantiated.
  if (kind == tok::equal && sema.CurContext->isDependentContext() &&
      isa<MemberExpr, DeclRefExpr>(left) && left->getType().isConstQualified() &&
      left->getType()->isScalarType())
    return BinaryOperator::Create(sema.Context, left, right, BO_Assign, sema.Context.DependentTy,
                                  VK_LValue, OK_Ordinary, location, sema.CurFPFeatureOverrides());
  return adaptOperator(sema, representativeOperator(kind), left, right, [&] {
    return original::actOnBinOp(sema, scope, location, kind, left, right);
  });
}

/// Template instantiation builds binary operators through this function.
CUCC_HOOK(ExprResult, buildBinOp, Sema &sema, Scope *scope, SourceLocation location,
          BinaryOperatorKind kind, Expr *left, Expr *right, bool inFold) {
  return adaptOperator(sema, kind, left, right, [&] {
    return original::buildBinOp(sema, scope, location, kind, left, right, inFold);
  });
}

CUCC_HOOK(ExprResult, buildCStyleCastExpr, Sema &sema, SourceLocation open, TypeSourceInfo *type,
          SourceLocation close, Expr *operand) {
  return original::buildCStyleCastExpr(sema, open, type, close,
                                       adaptNarrowingPointerCast(sema, type->getType(), operand));
}

CUCC_HOOK(ExprResult, buildCXXFunctionalCastExpr, Sema &sema, TypeSourceInfo *written,
          QualType type, SourceLocation open, Expr *operand, SourceLocation close) {
  return original::buildCXXFunctionalCastExpr(
      sema, written, type, open, adaptNarrowingPointerCast(sema, type, operand), close);
}

/// `reinterpret_cast<int>(pointer)` becomes `static_cast<int>((uintptr_t)pointer)`.
CUCC_HOOK(ExprResult, buildCXXNamedCast, Sema &sema, SourceLocation location, tok::TokenKind kind,
          TypeSourceInfo *type, Expr *operand, SourceRange angles, SourceRange parentheses) {
  // static_cast converts between `void *` and a function's address too, and reinterpret_cast takes
  // a floating-point value to its own type.
  QualType from = operand->getType(), to = type->getType();
  if (kind == tok::kw_static_cast && from->isVoidPointerType() && to->isFunctionPointerType() &&
      isLenientContext(sema))
    kind = tok::kw_reinterpret_cast;
  else if (kind == tok::kw_reinterpret_cast && to->isRealFloatingType() &&
           sema.Context.hasSameUnqualifiedType(from, to) && !sema.isSFINAEContext())
    kind = tok::kw_static_cast;
  else if (kind == tok::kw_static_cast)
    operand = adaptConversion(sema, to, operand);
  else if (kind == tok::kw_reinterpret_cast)
    if (Expr *address = adaptNarrowingPointerCast(sema, type->getType(), operand);
        address != operand)
      return original::buildCXXNamedCast(sema, location, tok::kw_static_cast, type, address, angles,
                                         parentheses);
  return original::buildCXXNamedCast(sema, location, kind, type, operand, angles, parentheses);
}

/// Clang's ActOnCXXNamedCast calls BuildCXXNamedCast within one object file, which would bypass the
/// hook above. So this hook reimplements it instead of calling the original.
CUCC_HOOK(ExprResult, actOnCXXNamedCast, Sema &sema, SourceLocation location, tok::TokenKind kind,
          SourceLocation less, Declarator &declarator, SourceLocation greater, SourceLocation open,
          Expr *operand, SourceLocation close) {
  TypeSourceInfo *type = sema.GetTypeForDeclaratorCast(declarator, operand->getType());
  if (declarator.isInvalidType())
    return ExprError();
  sema.CheckExtraCXXDefaultArguments(declarator);
  return buildCXXNamedCast(sema, location, kind, type, operand, {less, greater}, {open, close});
}

/// An enumeration holds every value of its underlying type, in constant expressions too.
CUCC_HOOK(void, getValueRange, const EnumDecl &enumeration, llvm::APInt &pastMaximum,
          llvm::APInt &minimum) {
  unsigned bits = enumeration.getASTContext().getIntWidth(enumeration.getIntegerType());
  bool isSigned = enumeration.getNumNegativeBits() != 0;
  minimum = isSigned ? llvm::APInt::getSignedMinValue(bits) : llvm::APInt::getZero(bits);
  pastMaximum = minimum; // The range wraps around.
}

} // namespace cucc::cudafe::dialect
