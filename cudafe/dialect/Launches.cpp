// Launches and calls of kernels that nvcc accepts and Clang does not.
#include "cudafe/dialect/Hook.h"

#include <clang/Lex/Lexer.h>
#include <clang/Sema/SemaCUDA.h>

using namespace clang;

namespace cucc::cudafe::dialect {
namespace {

/// Expands the pack in `kernel<<<sizes...>>>()`, whose ellipsis Tokens.cpp has kept from the
/// parser. Returns false after an error.
bool expandPacks(Sema &sema, MultiExprArg arguments) {
  const SourceManager &sources = sema.getSourceManager();
  for (Expr *&argument : arguments) {
    const std::optional<Token> next = Lexer::findNextToken(
        sources.getSpellingLoc(argument->getEndLoc()), sources, sema.getLangOpts());
    if (!next || next->isNot(tok::ellipsis))
      continue;
    ExprResult expansion = sema.ActOnPackExpansion(argument, next->getLocation());
    if (expansion.isInvalid())
      return false;
    argument = expansion.get();
  }
  return true;
}

} // namespace

/// A launch in a `__host__ constexpr` function is the host's, although the device side compiles
/// that function too.
CUCC_HOOK(ExprResult, actOnExecConfigExpr, SemaCUDA &cuda, Scope *scope, SourceLocation open,
          MultiExprArg configuration, SourceLocation close) {
  if (!expandPacks(cuda.SemaRef, configuration))
    return ExprError();
  FunctionDecl *caller = cuda.SemaRef.getCurFunctionDecl(/*AllowLambda=*/true);
  auto *device = caller && hasWritten<CUDAHostAttr>(*caller) && !hasWritten<CUDADeviceAttr>(*caller)
                     ? caller->getAttr<CUDADeviceAttr>()
                     : nullptr;
  if (device)
    caller->dropAttr<CUDADeviceAttr>();
  ExprResult result = original::actOnExecConfigExpr(cuda, scope, open, configuration, close);
  if (device)
    caller->addAttr(device);
  return result;
}

/// A kernel needs no chevrons in a call that is not evaluated, such as `decltype(kernel(x))`.
CUCC_HOOK(ExprResult, buildResolvedCallExpr, Sema &sema, Expr *function, NamedDecl *callee,
          SourceLocation open, ArrayRef<Expr *> arguments, SourceLocation close,
          Expr *configuration, bool isConfiguration, CallExpr::ADLCallKind lookup) {
  auto *kernel = callee && !configuration && sema.isUnevaluatedContext()
                     ? callee->getAttr<CUDAGlobalAttr>()
                     : nullptr;
  if (kernel)
    callee->dropAttr<CUDAGlobalAttr>();
  ExprResult call = original::buildResolvedCallExpr(sema, function, callee, open, arguments, close,
                                                    configuration, isConfiguration, lookup);
  if (kernel)
    callee->addAttr(kernel);
  return call;
}

} // namespace cucc::cudafe::dialect
