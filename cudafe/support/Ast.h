// Small additions to Clang's interface to the syntax tree. None of them is particular to CUDA.
#pragma once

#include <clang/AST/ASTConsumer.h>
#include <clang/AST/ASTContext.h>
#include <clang/AST/ExprCXX.h>

namespace cucc::cudafe {

bool isInSystemHeader(const clang::Decl &declaration);

/// Whether `declaration` is in the global namespace, perhaps within `extern "C"`.
bool isInGlobalNamespace(const clang::Decl &declaration);

/// Whether `declaration` has a plain identifier for a name, and that is one of `names`.
bool isNamed(const clang::NamedDecl &declaration, llvm::ArrayRef<llvm::StringRef> names);

/// Returns the variable if `statement` is just the name of one, or else null.
const clang::VarDecl *namedVariable(const clang::Stmt &statement);

/// Returns the variables that `statement` itself declares.
llvm::SmallVector<const clang::VarDecl *> declaredVariables(const clang::Stmt &statement);

using StmtVisitor = llvm::function_ref<void(const clang::Stmt &)>;

/// Visits each statement and expression that running `root` evaluates, outermost first. That
/// includes default arguments, and leaves out the bodies of lambdas. `root` may be null.
void forEachEvaluated(const clang::Stmt *root, StmtVisitor visit);
/// Visits everything that the member initialisers and the body of `function` evaluate.
void forEachEvaluated(const clang::Decl &function, StmtVisitor visit);

/// Returns a consumer that passes each event to `first` and then to `second`.
std::unique_ptr<clang::ASTConsumer> chain(std::unique_ptr<clang::ASTConsumer> first,
                                          std::unique_ptr<clang::ASTConsumer> second);

/// Begins a diagnostic of our own. The caller streams the arguments of `format` into the result.
template <unsigned N>
clang::DiagnosticBuilder report(clang::DiagnosticsEngine &diagnostics,
                                clang::SourceLocation location, const char (&format)[N],
                                bool isError = true) {
  auto level = isError ? clang::DiagnosticsEngine::Error : clang::DiagnosticsEngine::Warning;
  return diagnostics.Report(location, diagnostics.getCustomDiagID(level, format));
}

} // namespace cucc::cudafe
