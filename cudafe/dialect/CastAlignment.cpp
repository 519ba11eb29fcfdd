// For nvcc, `*(float4 *)&tile[i]` is one access of 16 bytes, which faults unless it is aligned.
// Clang would hide that fault: it gives an access the variable's alignment wherever it can see the
// variable, and always after a cast to a reference. But it trusts the type of a pointer that comes
// from `void *`. So just before a device function is compiled, each cast that raises the alignment
// is rewritten to go through `void *`.
#include "cudafe/dialect/Hook.h"

#include <clang/AST/GlobalDecl.h>
#include <clang/Basic/Builtins.h>

using namespace clang;

namespace cucc::cudafe::dialect {
namespace {

/// Whether `place` lies within a parameter of class type. A parameter has no address on a GPU, so
/// it need not be aligned here.
bool isPartOfParameter(const Expr *place) {
  place = place->IgnoreParenImpCasts();
  if (const auto *member = dyn_cast<MemberExpr>(place))
    return !member->isArrow() && !member->getType()->isPointerType() &&
           isPartOfParameter(member->getBase());
  if (isa<ArraySubscriptExpr, UnaryOperator, BinaryOperator>(place))
    return isPartOfParameter(cast<Expr>(*place->child_begin()));
  const auto *parameter = dyn_cast_if_present<ParmVarDecl>(namedVariable(*place));
  return parameter && parameter->getType()->isRecordType();
}

bool raisesAlignment(const ASTContext &context, QualType from, QualType to) {
  const auto isSized = [](QualType type) {
    return type->isObjectType() && !type->isIncompleteType() && !type->isDependentType();
  };
  return isSized(from) && isSized(to) && context.getTypeAlign(to) > context.getTypeAlign(from);
}

Expr *bitCast(const ASTContext &context, Expr *pointer, QualType type) {
  return ImplicitCastExpr::Create(context, type, CK_BitCast, pointer, nullptr, VK_PRValue, {});
}

void passThroughVoid(const ASTContext &context, ExplicitCastExpr &cast) {
  Expr *operand = cast.getSubExpr();
  const QualType from = operand->getType(), to = cast.getType();
  if (cast.getCastKind() == CK_BitCast && from->isPointerType() && to->isPointerType() &&
      raisesAlignment(context, from->getPointeeType(), to->getPointeeType()) &&
      !isPartOfParameter(operand)) {
    cast.setSubExpr(bitCast(context, operand, context.VoidPtrTy));
  } else if (cast.getCastKind() == CK_LValueBitCast && operand->isLValue() &&
             raisesAlignment(context, from, to) && !isPartOfParameter(operand)) {
    Expr *address = bitCast(context, addressOf(context, operand), context.VoidPtrTy);
    cast.setSubExpr(dereference(context, bitCast(context, address, context.getPointerType(to))));
    cast.setCastKind(CK_NoOp);
  }
}

/// nvcc's __builtin_memcpy takes any address. Clang's assumes the alignment of the argument's
/// original type, unless a second cast to `void *` hides it.
void forgetAlignment(const ASTContext &context, CallExpr &call) {
  if (!llvm::is_contained(
          {Builtin::BI__builtin_memcpy, Builtin::BI__builtin_memmove, Builtin::BI__builtin_memset},
          call.getBuiltinCallee()) ||
      context.getSourceManager().isInSystemHeader(call.getBeginLoc()))
    return;
  for (unsigned index = 0; index < call.getNumArgs(); ++index)
    if (Expr *pointer = call.getArg(index); pointer->getType()->isVoidPointerType())
      call.setArg(index, bitCast(context, pointer, pointer->getType()));
}

void adaptStatement(const ASTContext &context, Stmt &statement) {
  passVariadicRecordsByAddress(context, statement);
  if (auto *cast = dyn_cast<ExplicitCastExpr>(&statement))
    passThroughVoid(context, *cast);
  else if (auto *call = dyn_cast<CallExpr>(&statement))
    forgetAlignment(context, *call);
}

} // namespace

/// Clang calls this function to compile each function, when Sema has finished with it.
CUCC_HOOK(void, generateCode, void *generator, GlobalDecl declaration, void *function,
          const void *signature) {
  const ASTContext &context = declaration.getDecl()->getASTContext();
  passVariadicObjects(*declaration.getDecl());
  if (context.getLangOpts().CUDAIsDevice && Session::current().job.product != Product::Source)
    forEachEvaluated(*declaration.getDecl(), [&](const Stmt &statement) {
      adaptStatement(context, const_cast<Stmt &>(statement));
    });
  copyUncapturedConstants(*declaration.getDecl());
  original::generateCode(generator, declaration, function, signature);
}

} // namespace cucc::cudafe::dialect
