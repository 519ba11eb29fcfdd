// Implements Session, and the adaptations to nvcc that Clang's public callbacks can make.
#include "cudafe/dialect/Adapters.h"
#include "cudafe/dialect/HostDialect.h"

#include <clang/Basic/DiagnosticSema.h>
#include <clang/Basic/TargetInfo.h>
#include <clang/Lex/Pragma.h>
#include <clang/Lex/Preprocessor.h>

using namespace clang;

namespace cucc::cudafe::dialect {
namespace {

thread_local Session *currentSession;

/// Gives access to protected members of TargetInfo.
struct TargetAccess : TargetInfo {
  static void copyLayout(TargetInfo &to, const TargetInfo &from) {
    (to.*&TargetAccess::copyAuxTarget)(&from);
    to.*&TargetAccess::HasFloat128 = from.hasFloat128Type();
  }
};

struct SilencingPragma : PragmaHandler {
  using PragmaHandler::PragmaHandler;
  void HandlePragma(Preprocessor &preprocessor, PragmaIntroducer introducer, Token &) override {
    if (!preprocessor.getSourceManager().isInSystemHeader(introducer.Loc))
      Session::current().silencesWarnings = true;
  }
};

} // namespace

Session::Session(const Job &job, bool reversesArguments)
    : job(job), reversesArguments(reversesArguments) {
  currentSession = this;
}
Session::~Session() { currentSession = nullptr; }
Session &Session::current() { return *currentSession; }

void matchHostLayout(TargetInfo &device, const TargetInfo &host) {
  TargetAccess::copyLayout(device, host);
}

void adapt(Sema &sema) {
  Session::current().sema = &sema;
  addTextureReferenceLookup(sema);
  addIntegerLookup(sema);
  addGccBuiltinLookup(sema);
  // nvcc rejects these two mistakes. They are made errors by ID, because each shares its warning
  // flag with code that nvcc allows.
  for (unsigned mistake : {diag::ext_return_has_expr, diag::warn_kern_is_method})
    sema.getDiagnostics().setSeverity(mistake, diag::Severity::Error, {});
  // <cpuid.h> defines this function unless __NVPTX__ is defined, which it is not in our dialect. On
  // the device side that definition would clash with Clang's builtin.
  sema.Context.Idents.get("__cpuidex").clearBuiltinID();
  Preprocessor &preprocessor = sema.getPreprocessor();
  addTargetPragmas(preprocessor);
  addCheckPragmas(preprocessor);
  for (const char *name : {"nv_diag_suppress", "nv_diag_warning", "diag_suppress"})
    preprocessor.AddPragmaHandler(new SilencingPragma(name));
  for (const char *name :
       {"nv_diagnostic", "nv_diag_default", "nv_diag_error", "nv_diag_once", "nv_abi"})
    preprocessor.AddPragmaHandler(new EmptyPragmaHandler(name));
}

bool isDeviceCode(Sema &sema) {
  const auto *function = dyn_cast<FunctionDecl>(sema.CurContext);
  return function &&
         (sema.getLangOpts().CUDAIsDevice ? executionSpace(*function) != CUDAFunctionTarget::Host
                                          : isDeviceOnly(*function));
}

bool followsDeviceRules(Sema &sema) {
  return sema.getLangOpts().CUDAIsDevice || isDeviceCode(sema);
}

bool isPermissive() { return llvm::is_contained(Session::current().job.hostFlags, "-fpermissive"); }

LangOptions &mutableLanguage(const ASTContext &context) {
  return const_cast<LangOptions &>(context.getLangOpts());
}

const FunctionDecl *evaluatingFunction(Sema &sema) {
  const auto &context = sema.currentEvaluationContext();
  if (context.isUnevaluated() || context.isConstantEvaluated() ||
      context.isDiscardedStatementContext())
    return nullptr;
  const FunctionDecl *function = sema.getCurFunctionDecl(/*AllowLambda=*/true);
  return function && !function->isDependentContext() ? function : nullptr;
}

Expr *addressOf(const ASTContext &context, Expr *object) {
  return UnaryOperator::Create(context, object, UO_AddrOf,
                               context.getPointerType(object->getType()), VK_PRValue, OK_Ordinary,
                               object->getBeginLoc(), /*CanOverflow=*/false, {});
}

Expr *dereference(const ASTContext &context, Expr *pointer) {
  return UnaryOperator::Create(context, pointer, UO_Deref, pointer->getType()->getPointeeType(),
                               VK_LValue, OK_Ordinary, pointer->getBeginLoc(),
                               /*CanOverflow=*/false, {});
}

} // namespace cucc::cudafe::dialect
