// For nvcc, `*(float4 *)&tile[i]` is one access of 16 bytes, which faults unless it is aligned.
// Clang gives an access the alignment of the variable where it can see one, and always does so
// after a cast to a reference, which would hide that fault. It takes the type's word for a pointer
// that comes from `void *`, so such casts are made to pass through one.
#include "cudafe/dialect/Dialect.h"
#include "cudafe/dialect/VariadicRecords.h"
#include "cudafe/dialect/Wrap.h"

#include <clang/AST/GlobalDecl.h>
#include <clang/Basic/Builtins.h>
#include <clang/Basic/SourceManager.h>

using namespace clang;

namespace llvm {
class Function;
} // namespace llvm

namespace cucc::cudafe::dialect {
namespace {

/// A parameter has no address on a GPU, so it need not be aligned here.
bool isPartOfParameter(const Expr *place) {
  place = place->IgnoreParenImpCasts();
  if (const auto *member = dyn_cast<MemberExpr>(place))
    return !member->isArrow() && !member->getType()->isPointerType() &&
           isPartOfParameter(member->getBase());
  if (isa<ArraySubscriptExpr, UnaryOperator, BinaryOperator>(place))
    return isPartOfParameter(cast<Expr>(*place->child_begin()));
  const auto *name = dyn_cast<DeclRefExpr>(place);
  return name && isa<ParmVarDecl>(name->getDecl()) && name->getDecl()->getType()->isRecordType();
}

bool raisesAlignment(const ASTContext &context, QualType from, QualType to) {
  const auto isSized = [](QualType type) {
    return type->isObjectType() && !type->isIncompleteType() && !type->isDependentType();
  };
  return isSized(from) && isSized(to) && context.getTypeAlign(to) > context.getTypeAlign(from);
}

void passThroughVoid(const ASTContext &context, ExplicitCastExpr &cast) {
  const auto convert = [&](Expr *pointer, QualType type) {
    return ImplicitCastExpr::Create(context, type, CK_BitCast, pointer, nullptr, VK_PRValue, {});
  };
  const auto apply = [&](UnaryOperatorKind kind, Expr *operand, QualType type) {
    return UnaryOperator::Create(context, operand, kind, type,
                                 kind == UO_Deref ? VK_LValue : VK_PRValue, OK_Ordinary,
                                 operand->getBeginLoc(), false, {});
  };
  Expr *operand = cast.getSubExpr();
  const QualType from = operand->getType(), to = cast.getType();
  if (cast.getCastKind() == CK_BitCast && from->isPointerType() && to->isPointerType() &&
      raisesAlignment(context, from->getPointeeType(), to->getPointeeType()) &&
      !isPartOfParameter(operand)) {
    cast.setSubExpr(convert(operand, context.VoidPtrTy));
  } else if (cast.getCastKind() == CK_LValueBitCast && operand->isLValue() &&
             raisesAlignment(context, from, to) && !isPartOfParameter(operand)) {
    Expr *address =
        convert(apply(UO_AddrOf, operand, context.getPointerType(from)), context.VoidPtrTy);
    cast.setSubExpr(apply(UO_Deref, convert(address, context.getPointerType(to)), to));
    cast.setCastKind(CK_NoOp);
  }
}

/// nvcc's __builtin_memcpy takes any address, where Clang's trusts the type that it points to.
void forgetAlignment(const ASTContext &context, CallExpr &call) {
  if (!llvm::is_contained(
          {Builtin::BI__builtin_memcpy, Builtin::BI__builtin_memmove, Builtin::BI__builtin_memset},
          call.getBuiltinCallee()) ||
      context.getSourceManager().isInSystemHeader(call.getBeginLoc()))
    return;
  for (unsigned index = 0; index < call.getNumArgs(); ++index)
    if (Expr *pointer = call.getArg(index); pointer->getType()->isVoidPointerType())
      call.setArg(index, ImplicitCastExpr::Create(context, pointer->getType(), CK_BitCast, pointer,
                                                  nullptr, VK_PRValue, {}));
}

/// Visits all that is compiled as part of `function`.
void adaptBody(const ASTContext &context, const Decl &function) {
  SmallVector<Stmt *, 32> pending{function.getBody()};
  if (const auto *constructor = dyn_cast<CXXConstructorDecl>(&function))
    for (const CXXCtorInitializer *initialiser : constructor->inits())
      pending.push_back(initialiser->getInit());
  while (!pending.empty()) {
    Stmt *next = pending.pop_back_val();
    if (!next)
      continue;
    // A lambda's body has its own turn, once it has been instantiated.
    if (auto *lambda = dyn_cast<LambdaExpr>(next)) {
      llvm::append_range(pending, lambda->capture_inits());
    } else if (auto *argument = dyn_cast<CXXDefaultArgExpr>(next)) {
      pending.push_back(argument->getExpr());
    } else if (auto *member = dyn_cast<CXXDefaultInitExpr>(next)) {
      pending.push_back(member->getExpr());
    } else {
      passVariadicRecordsByAddress(context, *next);
      llvm::append_range(pending, next->children());
      if (auto *cast = dyn_cast<ExplicitCastExpr>(next))
        passThroughVoid(context, *cast);
      else if (auto *call = dyn_cast<CallExpr>(next))
        forgetAlignment(context, *call);
    }
  }
}

} // namespace

CUCC_WRAP(void, generateCode, void *generator, GlobalDecl declaration, llvm::Function *function,
          const void *signature) {
  const ASTContext &context = declaration.getDecl()->getASTContext();
  if (context.getLangOpts().CUDAIsDevice && Session::current().job.product != Product::Source)
    adaptBody(context, *declaration.getDecl());
  original::generateCode(generator, declaration, function, signature);
}

} // namespace cucc::cudafe::dialect
