// The steps by which a call gets nvcc's reading, in the parser and in a template's instance.
#include "cudafe/dialect/Adapters.h"

using namespace clang;

namespace cucc::cudafe::dialect {

ExprResult readCall(Sema &sema, Expr *callee, SourceRange parentheses, MultiExprArg arguments,
                    llvm::function_ref<ExprResult(Expr *)> build) {
  if (TypeSourceInfo *type = unwrapTypes(*callee))
    return sema.BuildCXXTypeConstructExpr(type, parentheses.getBegin(), arguments,
                                          parentheses.getEnd(), /*ListInitialization=*/false);
  if (followsDeviceRules(sema)) {
    if (mayCallBaseMember(sema, *callee, arguments))
      return CallExpr::Create(sema.Context, callee, arguments, sema.Context.DependentTy, VK_PRValue,
                              parentheses.getEnd(), sema.CurFPFeatureOverrides());
    if (!sema.inTemplateInstantiation()) {
      notePossibleTypes(sema, *callee, arguments.size());
    } else if (!Expr::hasAnyTypeDependentArguments(arguments)) {
      ExprResult member = findInBaseClasses(sema, *callee);
      if (member.isInvalid())
        return member;
      callee = member.get();
    }
  }
  return resolveCall(sema, callee, parentheses, arguments, build);
}

} // namespace cucc::cudafe::dialect
