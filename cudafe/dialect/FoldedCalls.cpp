// nvcc treats calls to abs, ceil and strlen as constant expressions when their arguments are
// constant, so `const int rows = ceil(N / 32.0)` may size an array. This file replaces those calls
// with their values.
#include "cudafe/dialect/Hook.h"

using namespace clang;

namespace cucc::cudafe::dialect {
namespace {

Expr *fold(ASTContext &context, const CallExpr &call, StringRef name) {
  QualType type = call.getType();
  const Expr *argument = call.getArg(0);
  if (!argument->isCXX11ConstantExpr(context))
    return nullptr;
  if (llvm::APFloat number(0.0); name == "ceil" && context.hasSameType(argument->getType(), type) &&
                                 argument->EvaluateAsFloat(number, context)) {
    number.roundToIntegral(llvm::RoundingMode::TowardPositive);
    return FloatingLiteral::Create(context, number, /*isexact=*/true, type, call.getBeginLoc());
  }
  Expr::EvalResult integer;
  if (name == "ceil" || !(name == "abs" ? argument : &call)->EvaluateAsInt(integer, context))
    return nullptr;
  return IntegerLiteral::Create(context, integer.Val.getInt().abs(), type, call.getBeginLoc());
}

} // namespace

CUCC_HOOK(ExprResult, actOnCallExpr, Sema &sema, Scope *scope, Expr *function, SourceLocation open,
          MultiExprArg arguments, SourceLocation close, Expr *configuration) {
  adaptArguments(sema, *function, arguments);
  ExprResult result = readCall(sema, function, {open, close}, arguments, [&](Expr *callee) {
    return original::actOnCallExpr(sema, scope, callee, open, arguments, close, configuration);
  });
  const auto *call = dyn_cast_if_present<CallExpr>(result.isUsable() ? result.get() : nullptr);
  const FunctionDecl *callee = call && call->getNumArgs() == 1 ? call->getDirectCallee() : nullptr;
  if (!callee || !isNamed(*callee, {"abs", "ceil", "strlen"}) ||
      !(callee->isInStdNamespace() || isInGlobalNamespace(*callee)) || !isInSystemHeader(*callee) ||
      call->isInstantiationDependent() || !call->getType()->isBuiltinType())
    return result;
  Expr *value = fold(sema.Context, *call, callee->getName());
  // The parentheses give the value the call's source range, which the source output relies on.
  return value ? new (sema.Context) ParenExpr(call->getBeginLoc(), close, value) : result;
}

} // namespace cucc::cudafe::dialect
