// An extended lambda is a lambda in host code that is annotated for the device. This file checks
// that --extended-lambda was given, gives each extended lambda the same mangling number on both
// sides, and implements the traits that test for its closure type.
#include "cudafe/dialect/Hook.h"

#include <clang/AST/ASTLambda.h>
#include <clang/AST/ASTMutationListener.h>
#include <clang/Sema/SemaCUDA.h>

using namespace clang;

namespace cucc::cudafe::dialect {
namespace {

/// Returns the scope around `closure`. It looks through `extern "C"`, and through OpenMP regions,
/// which only the host side sees.
DeclContext *enclosingScope(const CXXRecordDecl &closure) {
  auto *scope = const_cast<DeclContext *>(closure.getDeclContext());
  while (isa<CapturedDecl>(scope))
    scope = scope->getParent();
  return scope->getRedeclContext();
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

class LambdaWatcher : public ASTConsumer, ASTMutationListener {
  ASTMutationListener *GetASTMutationListener() override { return this; }

  void CompletedTagDefinition(const TagDecl *type) override {
    const auto *closure = dyn_cast<CXXRecordDecl>(type);
    const CXXMethodDecl *call = closure ? closure->getLambdaCallOperator() : nullptr;
    if (call && hasWritten<CUDADeviceAttr>(*call))
      checkOption(*closure);
    // The lambdas around `type` get their numbers now, since a name that mentions it may be mangled
    // before they are complete.
    const DeclContext *scope = call ? cast<DeclContext>(call) : type;
    for (; scope; scope = scope->getParent())
      if (isLambdaCallOperator(scope) && hasWritten<CUDADeviceAttr>(*cast<Decl>(scope)))
        renumber(*const_cast<CXXRecordDecl *>(cast<CXXMethodDecl>(scope)->getParent()));
  }

  static void checkOption(const CXXRecordDecl &closure) {
    const Session &session = Session::current();
    const auto *function = dyn_cast<FunctionDecl>(enclosingScope(closure));
    if (!session.job.extendedLambda && !session.sema->inTemplateInstantiation() && function &&
        executionSpace(*function) == CUDAFunctionTarget::Host)
      report(session.sema->getDiagnostics(), closure.getLocation(),
             "a __device__ lambda in host code needs --extended-lambda");
  }

  /// Gives `closure` a mangling number that both sides agree on. The number is part of the name of
  /// any kernel that takes the lambda, so it must not depend on ordinary lambdas that only one side
  /// sees. As in nvcc, extended lambdas are therefore numbered separately. Ordinary lambdas that
  /// enclose an extended lambda are renumbered too, because their numbers appear in its name.
  void renumber(CXXRecordDecl &closure) {
    // Ordinary lambdas count from 1, and no function is expected to have this many.
    constexpr unsigned kFirstExtendedNumber = 1000;
    CXXRecordDecl::LambdaNumbering numbering = closure.getLambdaNumbering();
    if (numbering.ManglingNumber >= kFirstExtendedNumber)
      return;
    DeclContext *scope = enclosingScope(closure);
    const Decl *owner = numbering.ContextDecl ? numbering.ContextDecl : cast<Decl>(scope);
    numbering.ManglingNumber = kFirstExtendedNumber + counts[owner->getCanonicalDecl()]++;
    closure.setLambdaNumbering(numbering);
    if (isLambdaCallOperator(scope))
      renumber(*cast<CXXMethodDecl>(scope)->getParent());
  }

  /// How many lambdas have been renumbered in each function or initialiser.
  llvm::DenseMap<const Decl *, unsigned> counts;
};

} // namespace

void checkKernelClosures(Sema &sema, const FunctionDecl &kernel, SourceLocation launch) {
  const TemplateArgumentList *arguments = kernel.getTemplateSpecializationArgs();
  if (!arguments || sema.isUnevaluatedContext())
    return;
  llvm::DenseSet<const Decl *> seen;
  const CXXRecordDecl *closure = findHostClosure(arguments->asArray(), seen);
  if (closure && Session::current().reportedCalls.insert(launch).second)
    report(sema.getDiagnostics(), closure->getLocation(),
           "a lambda that the kernel %q0 is instantiated with must be __device__ or "
           "__host__ __device__")
        << kernel.getPrimaryTemplate();
}

std::unique_ptr<ASTConsumer> createLambdaWatcher() { return std::make_unique<LambdaWatcher>(); }

/// cucc/prelude.h asks for the kind of a closure type T as __is_same(Tag, T).
CUCC_HOOK(ExprResult, buildTypeTrait, Sema &sema, TypeTrait trait, SourceLocation keyword,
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
