// The adapters' shared state, and the differences that a setting of Clang's cures.
#include "cudafe/dialect/Dialect.h"

#include <clang/Basic/DiagnosticSema.h>
#include <clang/Basic/TargetInfo.h>
#include <clang/Lex/Pragma.h>
#include <clang/Lex/Preprocessor.h>
#include <clang/Sema/Sema.h>

using namespace clang;

namespace cucc::cudafe::dialect {
namespace {

thread_local Session *currentSession;

/// Reaches what TargetInfo offers only to its subclasses.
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

Session::Session(const Job &job) : job(job) { currentSession = this; }
Session::~Session() { currentSession = nullptr; }
Session &Session::current() { return *currentSession; }

ArrayRef<const char *> leniencyFlags() {
  static constexpr const char *kFlags[] = {
      "-Wno-address-of-temporary",
      "-Wno-c++11-narrowing",
      "-Wno-c99-designator",
      "-Wno-cuda-compat",
      "-Wno-error=increment-bool",
      "-Wno-error=non-pod-varargs",
      "-Wno-error=parentheses",
      "-Wno-error=return-mismatch",
      "-Wno-gpu-maybe-wrong-side",
      "-Wno-invalid-constexpr",
      "-Wno-invalid-specialization",
      "-Wno-missing-template-arg-list-after-template-kw",
      "-Wno-nvcc-compat",
      "-Wno-pass-failed",
      "-Wno-register",
      "-Wno-reserved-user-defined-literal",
      "-Wno-static-float-init",
      "-Wno-unknown-cuda-version",
      "-Wno-unknown-warning-option",
      "-Wno-vla-cxx-extension",
  };
  return kFlags;
}

ArrayRef<const char *> quietFlags() {
  static constexpr const char *kFlags[] = {
      "-Wno-absolute-value",       "-Wno-empty-body",
      "-Wno-format-security",      "-Wno-implicit-const-int-float-conversion",
      "-Wno-literal-conversion",   "-Wno-nontrivial-memcall",
      "-Wno-parentheses",          "-Wno-pointer-bool-conversion",
      "-Wno-shift-negative-value", "-Wno-switch",
      "-Wno-tautological-compare",
  };
  return kFlags;
}

void matchHostLayout(TargetInfo &device, const TargetInfo &host) {
  TargetAccess::copyLayout(device, host);
}

void adapt(Sema &sema) {
  Session::current().sema = &sema;
  addTextureReferenceLookup(sema);
  // Mistakes that share a warning flag with something that nvcc allows.
  for (unsigned mistake : {diag::ext_return_has_expr, diag::warn_kern_is_method})
    sema.getDiagnostics().setSeverity(mistake, diag::Severity::Error, {});
  // <cpuid.h> defines this function, and knows of the device pass's builtin only by __NVPTX__.
  sema.Context.Idents.get("__cpuidex").clearBuiltinID();
  Preprocessor &preprocessor = sema.getPreprocessor();
  addTargetPragmas(preprocessor);
  for (const char *name : {"nv_diag_suppress", "nv_diag_warning", "diag_suppress"})
    preprocessor.AddPragmaHandler(new SilencingPragma(name));
  for (const char *name : {"nv_exec_check_disable", "hd_warning_disable", "nv_diagnostic",
                           "nv_diag_default", "nv_diag_error", "nv_diag_once", "nv_abi"})
    preprocessor.AddPragmaHandler(new EmptyPragmaHandler(name));
}

NamespaceDecl *findToolkitNamespace(ASTContext &ast, StringRef name) {
  auto find = [&](DeclContext *scope, StringRef member) {
    return scope ? scope->lookup(&ast.Idents.get(member)).find_first<NamespaceDecl>() : nullptr;
  };
  return find(find(ast.getTranslationUnitDecl(), "cucc"), name);
}

bool isInToolkitHeader(const SourceManager &sources, SourceLocation location) {
  StringRef file = sources.getFilename(sources.getExpansionLoc(location));
  return file.consume_front(Session::current().job.prefix) && file.consume_front("/include/") &&
         !llvm::is_contained({"cccl", "cub", "cuda", "nv", "thrust"}, file.split('/').first);
}

} // namespace cucc::cudafe::dialect
