// Extended lambdas: those in host code that are annotated for the device.
#include "cudafe/dialect/Dialect.h"
#include "cudafe/dialect/Wrap.h"

#include <clang/AST/ASTLambda.h>
#include <clang/Sema/SemaCUDA.h>

using namespace clang;

namespace cucc::cudafe::dialect {
namespace {

/// Looks through OpenMP regions, which only the host pass sees, and `extern "C"`.
DeclContext *enclosingScope(const CXXRecordDecl &closure) {
  auto *scope = const_cast<DeclContext *>(closure.getDeclContext());
  while (isa<CapturedDecl>(scope))
    scope = scope->getParent();
  return scope->getRedeclContext();
}

/// Where the code around a closure type runs, or nothing outside functions.
std::optional<CUDAFunctionTarget> enclosingSpace(const CXXRecordDecl &closure) {
  const auto *function = dyn_cast<FunctionDecl>(enclosingScope(closure));
  return function ? std::optional(executionSpace(*function)) : std::nullopt;
}

bool isExtendedLambda(QualType type, CUDAFunctionTarget space) {
  const CXXRecordDecl *closure = type->getAsCXXRecordDecl();
  if (!closure || !closure->isLambda() || isDeviceOnly(*closure->getDeclContext()))
    return false;
  const CXXMethodDecl *call = closure->getLambdaCallOperator();
  return !SemaCUDA::isImplicitHostDeviceFunction(call) && executionSpace(*call) == space;
}

/// Finds a host lambda among template arguments, at any depth.
const CXXRecordDecl *findHostClosure(ArrayRef<TemplateArgument> arguments,
                                     llvm::DenseSet<const Decl *> &seen) {
  for (const TemplateArgument &argument : arguments) {
    ArrayRef<TemplateArgument> inner;
    if (argument.getKind() == TemplateArgument::Pack) {
      inner = argument.pack_elements();
    } else if (argument.getKind() == TemplateArgument::Type) {
      const CXXRecordDecl *record = argument.getAsType()->getAsCXXRecordDecl();
      if (!record || !seen.insert(record).second)
        continue;
      if (record->isLambda() &&
          executionSpace(*record->getLambdaCallOperator()) == CUDAFunctionTarget::Host)
        return record;
      if (const auto *instance = dyn_cast<ClassTemplateSpecializationDecl>(record))
        inner = instance->getTemplateArgs().asArray();
    }
    if (const CXXRecordDecl *closure = findHostClosure(inner, seen))
      return closure;
  }
  return nullptr;
}

} // namespace

void checkKernelClosures(Sema &sema, const FunctionDecl &kernel, SourceLocation launch) {
  const TemplateArgumentList *arguments = kernel.getTemplateSpecializationArgs();
  if (!arguments || sema.isUnevaluatedContext())
    return;
  llvm::DenseSet<const Decl *> seen;
  const CXXRecordDecl *closure = findHostClosure(arguments->asArray(), seen);
  if (closure && Session::current().reportedCalls.insert(launch).second)
    reportError(sema.getDiagnostics(), closure->getLocation(),
                "a lambda that the kernel %q0 is instantiated with must be __device__ or "
                "__host__ __device__")
        << kernel.getPrimaryTemplate();
}

CUCC_WRAP(void, setLambdaAttrs, SemaCUDA &cuda, CXXMethodDecl *call) {
  if (call->hasAttr<CUDADeviceAttr>() && !Session::current().job.extendedLambda &&
      enclosingSpace(*call->getParent()) == CUDAFunctionTarget::Host)
    reportError(cuda.getDiagnostics(), call->getParent()->getLocation(),
                "a __device__ lambda in host code needs --extended-lambda");
  original::setLambdaAttrs(cuda, call);
}

/// A lambda's number is part of the name of a kernel that takes it, and so must not depend on the
/// ordinary lambdas that only one pass sees. Extended lambdas are counted apart, as by nvcc. So are
/// the ordinary lambdas around them, whose numbers are part of their names.
CUCC_WRAP(void, setLambdaNumbering, CXXRecordDecl &closure,
          CXXRecordDecl::LambdaNumbering numbering) {
  constexpr unsigned kFirstExtendedNumber = 1000;
  original::setLambdaNumbering(closure, numbering);
  const CXXMethodDecl *call = closure.getLambdaCallOperator();
  if (!call || !hasWritten<CUDADeviceAttr>(*call))
    return;
  for (CXXRecordDecl *lambda = &closure; lambda;) {
    numbering = lambda->getLambdaNumbering();
    if (numbering.ManglingNumber >= kFirstExtendedNumber)
      return;
    DeclContext *scope = enclosingScope(*lambda);
    const Decl *owner = numbering.ContextDecl ? numbering.ContextDecl : cast<Decl>(scope);
    numbering.ManglingNumber =
        kFirstExtendedNumber + Session::current().extendedLambdas[owner->getCanonicalDecl()]++;
    original::setLambdaNumbering(*lambda, numbering);
    lambda = isLambdaCallOperator(scope) ? cast<CXXMethodDecl>(scope)->getParent() : nullptr;
  }
}

/// cucc/prelude.h asks for the kind of a closure type T as __is_same(Tag, T).
CUCC_WRAP(ExprResult, buildTypeTrait, Sema &sema, TypeTrait trait, SourceLocation keyword,
          ArrayRef<TypeSourceInfo *> types, SourceLocation end) {
  const CXXRecordDecl *tag = trait == BTT_IsSame && types.size() == 2
                                 ? types[0]->getType()->getAsCXXRecordDecl()
                                 : nullptr;
  StringRef name = tag && tag->getIdentifier() ? tag->getName() : "";
  if (!name.consume_front("__cucc_lambda_on_") || types[1]->getType()->isDependentType())
    return original::buildTypeTrait(sema, trait, keyword, types, end);
  bool answer =
      isExtendedLambda(types[1]->getType(), name == "device" ? CUDAFunctionTarget::Device
                                                             : CUDAFunctionTarget::HostDevice);
  return TypeTraitExpr::Create(sema.Context, sema.Context.BoolTy, keyword, trait, types, end,
                               answer);
}

} // namespace cucc::cudafe::dialect
