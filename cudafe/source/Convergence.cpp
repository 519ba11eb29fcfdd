// Inserts the *points* at which the lanes of a warp wait for each other, and the calls by which a
// waiting loop yields. Points are numbered, and the scheduler runs the lanes at the lowest number
// first, so the numbers must increase in program order:
//
//   s[t] += s[t + 16];   =>   cucc::target(s[t], 4) += cucc::load(s[t + 16], 1);
//   while (!*flag) {}    =>   for (; !cucc::load(*flag, 1); cucc::converge(4), cucc::spin()) {}
//
// A loop's back edge is a point with a higher number than any inside the loop, and a call is a
// point higher than any in its arguments. A callee's points are all lower than its caller's, so the
// lanes that enter the callee finish it before the other lanes continue.
#include "cudafe/source/Rewrites.h"

#include <map>

using namespace clang;

namespace cucc::cudafe::source {
namespace {

/// Lanes meet before the load of `+=`, before its store and after it: see cucc/source/lock_step.h.
constexpr unsigned kPointsPerAccess = 3;

/// A place in the text that needs a point or a spin, in at least one instance of its function.
struct Site {
  const Stmt *statement = nullptr;
  bool converges = false, spins = false;
};

bool isLoop(const Stmt &statement) {
  return isa<ForStmt, WhileStmt, DoStmt, CXXForRangeStmt>(statement);
}

Site classify(const Stmt &statement, const DeviceProgram &program, Effects ofFunction,
              const Editor &editor) {
  if (isLoop(statement))
    return {&statement, (program.effectsWithin(&statement) & kNeedsLockStep) != 0,
            !isa<CXXForRangeStmt>(statement) && mayWait(statement, program)};
  if (const auto *jump = dyn_cast<GotoStmt>(&statement)) {
    bool goesBack =
        editor.pieceAt(jump->getLabel()->getLocation()) < editor.pieceAt(jump->getGotoLoc());
    return {&statement, goesBack && (ofFunction & kNeedsLockStep),
            goesBack && (ofFunction & (kPolls | kFences))};
  }
  bool hasPoint = sharedVolatileOperand(statement) || isa<CallExpr>(statement);
  // A conversion function's call has no text of its own.
  if (const auto *call = dyn_cast<CXXMemberCallExpr>(&statement))
    hasPoint = !isa_and_present<CXXConversionDecl>(call->getMethodDecl());
  return {&statement, hasPoint && (program.ownEffects(statement) & kNeedsLockStep), false};
}

/// Makes each iteration of `loop` but the last end with `calls`. A backward `goto` counts as a
/// loop.
void insertAtBackEdge(Editor &editor, const Stmt &loop, const std::string &calls) {
  if (const auto *forLoop = dyn_cast<ForStmt>(&loop)) {
    if (const Expr *step = forLoop->getInc())
      editor.wrap(step->getSourceRange(), Nesting::Statement, "void((" + calls + ")), ");
    else
      editor.wrap(forLoop->getRParenLoc(), Nesting::Statement, " " + calls);
  } else if (const auto *whileLoop = dyn_cast<WhileStmt>(&loop)) {
    editor.replace(whileLoop->getWhileLoc(), "for");
    editor.replace(whileLoop->getLParenLoc(), "(; ");
    editor.replace(whileLoop->getRParenLoc(), "; " + calls + ")");
  } else if (const auto *doLoop = dyn_cast<DoStmt>(&loop)) {
    editor.wrap(doLoop->getCond()->getSourceRange(), Nesting::Statement, "bool(",
                ") && (" + calls + ")");
  } else if (const auto *rangeLoop = dyn_cast<CXXForRangeStmt>(&loop)) {
    editor.replace(rangeLoop->getRParenLoc(), ") if (" + calls + ", false) {} else");
  } else {
    editor.wrap(loop.getBeginLoc(), Nesting::Statement, "if (" + calls + ", false) {} else ");
  }
}

void rewrite(Editor &editor, const Site &site, unsigned point) {
  const Stmt &statement = *site.statement;
  std::string converge = llvm::formatv("cucc::converge({})", point);
  if (const Expr *operand = sharedVolatileOperand(statement))
    editor.wrap(operand->getSourceRange(), Nesting::Access,
                isa<ImplicitCastExpr>(statement) ? "cucc::load(" : "cucc::target(",
                ", " + Twine(point) + ")");
  else if (isa<CallExpr>(statement))
    editor.wrap(statement.getSourceRange(), Nesting::Storage, "(" + converge + ", ", ")");
  else if (site.converges && site.spins)
    insertAtBackEdge(editor, statement, converge + ", cucc::spin()");
  else
    insertAtBackEdge(editor, statement, site.spins ? "cucc::spin()" : converge);
}

} // namespace

void dropRestrict(Editor &editor, const FunctionDecl &function) {
  const FunctionDecl *pattern = function.getTemplateInstantiationPattern();
  if (std::optional<Span> span = editor.spanOf((pattern ? *pattern : function).getSourceRange()))
    for (unsigned i = span->first; i <= span->last; ++i)
      if (editor.kindOf(i) == tok::kw_restrict)
        editor.replace(i, "");
}

void insertConvergence(Editor &editor, DeviceProgram &program) {
  // The keys sort in program order: by function, then by where the site ends, the inner one first.
  std::map<std::tuple<unsigned, unsigned, unsigned, bool>, Site> sites;
  llvm::DenseMap<SourceLocation, unsigned> ranks;
  for (const auto &[function, info] : program.userFunctions()) {
    if (info.effects == 0)
      continue;
    // A compiler would carry a value that it loaded through a __restrict__ pointer across a
    // barrier.
    dropRestrict(editor, *function);
    unsigned rank =
        ranks.try_emplace(function->getBody()->getBeginLoc(), ranks.size()).first->second;
    for (const Stmt *statement : info.statements) {
      Site site = classify(*statement, program, info.effects, editor);
      std::optional<Span> span = editor.spanOf(statement->getSourceRange());
      if (!span || !(site.converges || site.spins))
        continue;
      Site &known = sites[{rank, span->last, span->last - span->first, !isa<CallExpr>(statement)}];
      known = {statement, known.converges || site.converges, known.spins || site.spins};
      if (site.spins)
        program.addEffects(function, kSuspends | kWaits);
    }
  }
  unsigned point = 1;
  for (const Site &site : llvm::make_second_range(sites)) {
    rewrite(editor, site, point);
    point += kPointsPerAccess;
  }
}

} // namespace cucc::cudafe::source
