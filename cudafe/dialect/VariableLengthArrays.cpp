// A variable-length array of a trivial type may have an initialiser, as with g++. It is declared
// without, and the initialiser of a hidden variable after it fills it:
//
//   int a[n] = {4, 5};   =>   int a[n], hidden = (memset(a, 0, sizeof a), a[0] = 4, a[1] = 5, 0);
#include "cudafe/dialect/Dialect.h"
#include "cudafe/dialect/Wrap.h"

#include <clang/Basic/Builtins.h>
#include <clang/Sema/Sema.h>

using namespace clang;

namespace cucc::cudafe::dialect {
namespace {

class Filler {
public:
  Filler(Sema &sema, Scope *scope, VarDecl &array)
      : sema(sema), scope(scope), array(array), at(array.getLocation()) {}

  ExprResult fill(Expr &initialiser) {
    ExprResult bytes = sema.CreateUnaryExprOrTypeTraitExpr(element(), at, UETT_SizeOf);
    if (!bytes.isUsable())
      return ExprError();
    Expr *arguments[] = {element(), integer(0), bytes.get()};
    result = sema.BuildBuiltinCallExpr(at, Builtin::BI__builtin_memset, arguments);
    assign(initialiser);
    append(integer(0));
    return result;
  }

private:
  Expr *integer(size_t value) const { return sema.ActOnIntegerConstant(at, value).get(); }

  Expr *element() const {
    Expr *object = sema.BuildDeclRefExpr(&array, array.getType(), VK_LValue, at);
    for (size_t index : indices) {
      Expr *subscript = integer(index);
      object = sema.ActOnArraySubscriptExpr(scope, object, at, subscript, at).get();
    }
    return object;
  }

  void append(ExprResult next) {
    result = result.isUsable() && next.isUsable()
                 ? sema.BuildBinOp(scope, at, BO_Comma, result.get(), next.get())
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
        append(sema.BuildBinOp(scope, at, BO_Assign, target, &value));
      return;
    }
    for (size_t i = 0; i < (list ? list->getNumInits() : text->getLength()); ++i) {
      indices.push_back(i);
      assign(list ? *list->getInit(i) : *integer(text->getCodeUnit(i)));
      indices.pop_back();
    }
  }

  Sema &sema;
  Scope *scope;
  VarDecl &array;
  SourceLocation at;
  SmallVector<size_t> indices; ///< Of the element that is being assigned.
  ExprResult result;
};

} // namespace

CUCC_WRAP(void, addInitializerToDecl, Sema &sema, Decl *declaration, Expr *value, bool direct) {
  auto *array = dyn_cast_if_present<VarDecl>(declaration);
  if (!array || !isa_and_present<InitListExpr, StringLiteral>(value) ||
      !array->getType()->isVariableArrayType() || sema.inTemplateInstantiation() ||
      !(array->getType()->isDependentType() ||
        sema.Context.getBaseElementType(array->getType()).isTrivialType(sema.Context)))
    return original::addInitializerToDecl(sema, declaration, value, direct);
  Session::current().arrayInitialisers[array] = value;
  sema.ActOnUninitializedDecl(array);
}

CUCC_WRAP(Sema::DeclGroupPtrTy, finalizeDeclaratorGroup, Sema &sema, Scope *scope,
          const DeclSpec &specifiers, ArrayRef<Decl *> group) {
  ASTContext &context = sema.Context;
  auto &initialisers = Session::current().arrayInitialisers;
  SmallVector<Decl *> extended;
  for (Decl *declaration : group) {
    extended.push_back(declaration);
    Expr *values = initialisers.lookup(declaration);
    if (!values || declaration->isInvalidDecl())
      continue;
    SourceLocation at = values->getBeginLoc();
    auto *hidden = VarDecl::Create(context, sema.CurContext, at, at,
                                   &context.Idents.get("__cucc_initialised"), context.IntTy,
                                   context.getTrivialTypeSourceInfo(context.IntTy, at), SC_None);
    hidden->setImplicit();
    hidden->addAttr(UnusedAttr::CreateImplicit(context));
    ExprResult fill = Filler(sema, scope, *cast<VarDecl>(declaration)).fill(*values);
    if (fill.isUsable())
      original::addInitializerToDecl(sema, hidden, fill.get(), /*direct=*/false);
    extended.push_back(hidden);
  }
  return original::finalizeDeclaratorGroup(sema, scope, specifiers, extended);
}

} // namespace cucc::cudafe::dialect
