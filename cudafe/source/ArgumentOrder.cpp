// A GPU evaluates arguments first to last, and g++ last to first unless they are in braces:
//
//   Pair p(i++, i++)   =>   Pair p{i++, i++}
//   f(i++, i++)        =>   std::apply([&](auto... a) { return f(a...); }, std::tuple{i++, i++})
#include "cudafe/source/Rewrites.h"

using namespace clang;

namespace cucc::cudafe::source {
namespace {

bool givesWriteAccess(const ParmVarDecl *parameter) {
  QualType target = parameter->getType()->getPointeeType();
  return !target.isNull() && !target.isConstQualified();
}

/// Whether evaluating `argument` visibly changes something. A call counts only if it is given write
/// access, since most calls only compute.
bool modifies(const Expr *argument) {
  bool found = false;
  forEachEvaluated(argument, [&](const Stmt &statement) {
    if (const auto *step = dyn_cast<UnaryOperator>(&statement))
      found |= step->isIncrementDecrementOp();
    else if (const auto *operation = dyn_cast<BinaryOperator>(&statement))
      found |= operation->isAssignmentOp();
    const auto *call = dyn_cast<CallExpr>(&statement);
    if (const FunctionDecl *callee = call ? call->getDirectCallee() : nullptr) {
      const auto *method = dyn_cast<CXXMethodDecl>(callee);
      found |= llvm::any_of(callee->parameters(), givesWriteAccess) ||
               (method && method->isInstance() && !method->isConst() &&
                !callee->getReturnType()->isReferenceType());
    }
  });
  return found;
}

/// Whether `argument` is a number or pointer that can be copied into a tuple without changing the
/// call.
bool isPlainValue(const Expr *argument) {
  if (argument->isDefaultArgument())
    return true;
  const Expr *written = argument->IgnoreUnlessSpelledInSource();
  return !isa<InitListExpr>(written) &&
         (argument->isPRValue() || isa<MaterializeTemporaryExpr>(argument)) &&
         (written->getType()->isObjectPointerType() ||
          (written->getType()->isArithmeticType() && !argument->getType()->isPointerType()));
}

void orderCall(Editor &editor, const CallExpr &call) {
  std::optional<Span> whole = editor.spanOf(call.getSourceRange());
  std::optional<unsigned> callee = editor.pieceAt(call.getCallee()->getEndLoc());
  if (!whole || !callee || isa<CXXOperatorCallExpr, CUDAKernelCallExpr>(call) ||
      modifies(call.getCallee()) || !llvm::all_of(call.arguments(), isPlainValue))
    return;
  unsigned open = editor.next(*callee);
  editor.wrap(*whole, Nesting::Storage,
              "std::apply([&](auto... cuccArguments) -> decltype(auto) { return ");
  editor.replace(open, "(cuccArguments...); }, std::tuple{");
  editor.replace(whole->last, "})");
}

bool hasListConstructor(const CXXRecordDecl &type) {
  return llvm::any_of(type.ctors(), [](const CXXConstructorDecl *constructor) {
    return constructor->getNumParams() != 0 &&
           StringRef(constructor->getParamDecl(0)->getType().getCanonicalType().getAsString())
               .contains("initializer_list");
  });
}

void orderConstruction(Editor &editor, const CXXConstructExpr &construction) {
  std::optional<Span> parentheses = editor.spanOf(construction.getParenOrBraceRange());
  if (!parentheses || hasListConstructor(*construction.getConstructor()->getParent()))
    return;
  editor.replace(parentheses->first, "{");
  editor.replace(parentheses->last, "}");
}

bool needsOrder(const Stmt &statement) {
  if (const auto *construction = dyn_cast<CXXConstructExpr>(&statement))
    return !construction->isListInitialization() &&
           llvm::count_if(construction->arguments(), modifies) > 1;
  const auto *call = dyn_cast<CallExpr>(&statement);
  return call && llvm::count_if(call->arguments(), modifies) > 1;
}

} // namespace

void orderArguments(Editor &editor, const DeviceProgram &program) {
  for (const auto &[function, info] : program.userFunctions())
    for (const Stmt *statement : info.statements) {
      if (!needsOrder(*statement))
        continue;
      requireOwnCopy(editor, *function);
      if (const auto *call = dyn_cast<CallExpr>(statement))
        orderCall(editor, *call);
      else
        orderConstruction(editor, *cast<CXXConstructExpr>(statement));
    }
}

} // namespace cucc::cudafe::source
