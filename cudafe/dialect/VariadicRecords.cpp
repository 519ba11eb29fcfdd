// Clang splits a structure that it passes through an ellipsis into its fields, which loses its
// alignment and padding, while va_arg reads it whole. So device code passes its address instead:
//
//   f(1, s)   =>   f(1, &S(s))            va_arg(list, S)   =>   *va_arg(list, S *)
#include "cudafe/dialect/Adapters.h"

using namespace clang;

namespace cucc::cudafe::dialect {
namespace {

bool isRecordValue(const Expr &value) {
  return value.isPRValue() && value.getType()->isRecordType();
}

template <class Call> void passByAddress(const ASTContext &context, Call &call, QualType callee) {
  const auto *prototype = callee.isNull() ? nullptr : callee->getAs<FunctionProtoType>();
  if (!prototype || !prototype->isVariadic())
    return;
  // A member operator's object is among its arguments, and not among its parameters.
  const unsigned fixed = prototype->getNumParams() + isa<CXXOperatorCallExpr>(call);
  for (unsigned index = fixed; index < call.getNumArgs(); ++index) {
    Expr *argument = call.getArg(index);
    if (isRecordValue(*argument))
      call.setArg(index, addressOf(context, new (context) MaterializeTemporaryExpr(
                                                argument->getType(), argument,
                                                /*BoundToLvalueReference=*/true)));
  }
}

QualType calleeType(const ASTContext &context, const CallExpr &call) {
  const Expr *callee = call.getCallee();
  return callee->getType() == context.BoundMemberTy ? Expr::findBoundMemberType(callee)
                                                    : callee->getType()->getPointeeType();
}

/// Whether `call` is to printf or a builtin. Their arguments stay by value, because the runtime or
/// Clang reads them.
bool callsPrintfOrBuiltin(const CallExpr &call) {
  const FunctionDecl *callee = call.getDirectCallee();
  return callee &&
         (callee->getBuiltinID() || (isNamed(*callee, {"printf"}) && callee->isExternC()));
}

Expr *readByAddress(const ASTContext &context, VAArgExpr &read) {
  const QualType type = read.getType();
  read.setType(context.getPointerType(type));
  return ImplicitCastExpr::Create(context, type, CK_LValueToRValue, dereference(context, &read),
                                  nullptr, VK_PRValue, {});
}

} // namespace

void passVariadicRecordsByAddress(const ASTContext &context, Stmt &statement) {
  if (auto *call = dyn_cast<CallExpr>(&statement); call && !callsPrintfOrBuiltin(*call))
    passByAddress(context, *call, calleeType(context, *call));
  else if (auto *construction = dyn_cast<CXXConstructExpr>(&statement))
    passByAddress(context, *construction, construction->getConstructor()->getType());
  for (Stmt *&child : statement.children())
    if (auto *read = dyn_cast_if_present<VAArgExpr>(child); read && isRecordValue(*read))
      child = readByAddress(context, *read);
}

} // namespace cucc::cudafe::dialect
