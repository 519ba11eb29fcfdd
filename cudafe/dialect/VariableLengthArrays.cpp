// A variable-length array may have an initialiser, as with g++. Clang allows none, so it is given
// an expression that fills the array as a side effect and has no value of its own:
//
//   int a[n] = {4, 5};      =>   memset(a, 0, sizeof a), a[0] = 4, a[1] = 5
//   Class a[n] = {4, 5};    =>   new (a) Class[sizeof a / sizeof(Class)]{4, 5}
#include "cudafe/dialect/Hook.h"
#include "cudafe/dialect/HostDialect.h"

#include <clang/Basic/Builtins.h>
#include <clang/Basic/DiagnosticSema.h>

using namespace clang;

namespace cucc::cudafe::dialect {
namespace {

/// Builds the expression that fills one array.
class Filler {
public:
  Filler(Sema &sema, VarDecl &array) : sema(sema), array(array), at(array.getLocation()) {}

  ExprResult fill(Expr &initialiser) {
    ExprResult bytes = sema.CreateUnaryExprOrTypeTraitExpr(element(), at, UETT_SizeOf);
    if (!bytes.isUsable())
      return ExprError();
    if (!sema.Context.getBaseElementType(array.getType()).isTrivialType(sema.Context))
      return construct(initialiser, *bytes.get());
    Expr *arguments[] = {element(), integer(0), bytes.get()};
    result = sema.BuildBuiltinCallExpr(at, Builtin::BI__builtin_memset, arguments);
    assign(initialiser);
    return result;
  }

private:
  ExprResult construct(Expr &initialiser, Expr &bytes) const {
    ASTContext &context = sema.Context;
    QualType type = context.getAsArrayType(array.getType())->getElementType();
    if (type->isVariableArrayType()) {
      if (auto *list = dyn_cast<InitListExpr>(&initialiser); !list || list->getNumInits() != 0) {
        sema.Diag(at, diag::err_variable_object_no_init);
        return ExprError();
      }
      type = context.getBaseElementType(type);
    }
    Expr *size = integer(context.getTypeSizeInChars(type).getQuantity());
    Expr *count = sema.BuildBinOp(nullptr, at, BO_Div, &bytes, size).get();
    Expr *place = sema.DefaultFunctionArrayConversion(element()).get();
    place = sema.ImpCastExprToType(place, context.VoidPtrTy, CK_BitCast).get();
    return sema.BuildCXXNew(at, /*UseGlobal=*/true, at, place, at, {}, type,
                            context.getTrivialTypeSourceInfo(type, at), count, {}, &initialiser);
  }

  Expr *integer(size_t value) const { return sema.ActOnIntegerConstant(at, value).get(); }

  Expr *element() const {
    Expr *object = sema.BuildDeclRefExpr(&array, array.getType(), VK_LValue, at);
    for (size_t index : indices) {
      Expr *subscript = integer(index);
      object = sema.ActOnArraySubscriptExpr(nullptr, object, at, subscript, at).get();
    }
    return object;
  }

  void append(ExprResult next) {
    result = result.isUsable() && next.isUsable()
                 ? sema.BuildBinOp(nullptr, at, BO_Comma, result.get(), next.get())
                 : ExprError();
  }

  void assign(Expr &value) {
    Expr *target = element();
    if (!target)
      return append(ExprError());
    auto *list = dyn_cast<InitListExpr>(&value);
    auto *text = dyn_cast<StringLiteral>(&value);
    if (!target->getType()->isArrayType() || !(list || text)) {
      if (!value.isNullPointerConstant(sema.Context, Expr::NPC_ValueDependentIsNotNull))
        append(sema.BuildBinOp(nullptr, at, BO_Assign, target, &value));
      return;
    }
    for (size_t i = 0; i < (list ? list->getNumInits() : text->getLength()); ++i) {
      indices.push_back(i);
      assign(list ? *list->getInit(i) : *integer(text->getCodeUnit(i)));
      indices.pop_back();
    }
  }

  Sema &sema;
  VarDecl &array;
  SourceLocation at;
  SmallVector<size_t> indices; ///< The indices of the element being assigned.
  ExprResult result;
};

/// Whether `to` and `from` are arrays of one element type, and each bound of `to` is variable or
/// the same as that of `from`.
bool differOnlyInBounds(const ASTContext &context, QualType to, QualType from) {
  const ArrayType *wanted = context.getAsArrayType(to), *given = context.getAsArrayType(from);
  if (!wanted || !given)
    return context.hasSameUnqualifiedType(to, from) && to.isAtLeastAsQualifiedAs(from, context);
  const auto *fixed = dyn_cast<ConstantArrayType>(wanted),
             *other = dyn_cast<ConstantArrayType>(given);
  return (fixed ? other && fixed->getSize() == other->getSize() : isa<VariableArrayType>(given)) &&
         differOnlyInBounds(context, wanted->getElementType(), given->getElementType());
}

} // namespace

// For Clang every variable bound makes a type of its own, so nothing converts to `int (*row)[n]`.
Expr *matchVariableBounds(Sema &sema, QualType to, Expr *operand) {
  ASTContext &context = sema.Context;
  if (to.isNull() || !to->isVariablyModifiedType() || to->isArrayType() ||
      isa<ParenListExpr, InitListExpr>(operand))
    return operand;
  QualType from = operand->getType();
  if (!to->isReferenceType())
    from = (from->isArrayType() ? context.getArrayDecayedType(from) : from)->getPointeeType();
  if (from.isNull() || !differOnlyInBounds(context, to->getPointeeType(), from))
    return operand;
  const auto cast = [&](Expr *pointer) {
    return sema.ImpCastExprToType(pointer, context.getPointerType(to->getPointeeType()), CK_BitCast)
        .get();
  };
  return to->isReferenceType() ? dereference(context, cast(addressOf(context, operand)))
                               : cast(sema.DefaultFunctionArrayLvalueConversion(operand).get());
}

CUCC_HOOK(void, addInitializerToDecl, Sema &sema, Decl *declaration, Expr *value, bool direct) {
  auto *array = dyn_cast_if_present<VarDecl>(declaration);
  if (array && value)
    value =
        adaptConversion(sema, array->getType(), matchVariableBounds(sema, array->getType(), value));
  if (!array || !isa_and_present<InitListExpr, StringLiteral>(value) || array->isInvalidDecl() ||
      !array->getType()->isVariableArrayType())
    return original::addInitializerToDecl(sema, declaration, value, direct);
  // A template keeps the initialiser as written. Each instantiation calls this hook again.
  if (sema.CurContext->isDependentContext())
    return array->setInit(value);

  ExprResult fill = Filler(sema, *array).fill(*value);
  if (!fill.isUsable())
    return array->setInvalidDecl();
  ASTContext &context = sema.Context;
  QualType type = array->getType();
  array->setInit(sema.MaybeCreateExprWithCleanups(
      BinaryOperator::Create(context, fill.get(), new (context) NoInitExpr(type), BO_Comma, type,
                             VK_PRValue, OK_Ordinary, value->getBeginLoc(), {})));
  sema.CheckCompleteVariableDeclaration(array);
}

} // namespace cucc::cudafe::dialect
