// Decides whether a loop may be waiting for another thread. It may if its exit depends on a read
// that can see other threads' writes. The exit depends on the loop's condition, on the conditions
// that guard its jumps, and on the statements that set the variables in those conditions. If the
// loop polls or has a fence, any read of memory is assumed to see other threads' writes.
#include "cudafe/source/DeviceProgram.h"

#include <llvm/ADT/TypeSwitch.h>

using namespace clang;

namespace cucc::cudafe::source {
namespace {

using Variables = llvm::DenseSet<const Decl *>;

/// A full expression or declaration in the loop.
struct Step {
  const Stmt *code;
  SmallVector<const Stmt *> conditions; ///< The conditions in the loop that it runs under.
};

const Expr *conditionOf(const Stmt &statement) {
  return llvm::TypeSwitch<const Stmt *, const Expr *>(&statement)
      .Case<IfStmt, SwitchStmt, ForStmt, WhileStmt, DoStmt>(
          [](auto *each) { return each->getCond(); })
      .Default(nullptr);
}

void collectSteps(const Stmt *statement, SmallVector<const Stmt *> conditions,
                  std::vector<Step> &steps) {
  if (!statement)
    return;
  if (isa<Expr, DeclStmt, BreakStmt, ReturnStmt, GotoStmt>(statement))
    return steps.push_back({statement, conditions});
  if (const Expr *condition = conditionOf(*statement))
    conditions.push_back(condition);
  for (const Stmt *child : statement->children())
    collectSteps(child, conditions, steps);
}

/// Returns the variable, or the member of `this`, that `statement` names.
const Decl *variableIn(const Stmt &statement) {
  if (const auto *member = dyn_cast<MemberExpr>(&statement))
    return isa<CXXThisExpr>(member->getBase()) ? member->getMemberDecl() : nullptr;
  return namedVariable(statement);
}

/// Whether `code` may set one of `variables`. Any use counts, except reading the value.
bool maySet(const Stmt &code, const Variables &variables) {
  if (const auto *declarations = dyn_cast<DeclStmt>(&code))
    if (llvm::any_of(declarations->decls(), [&](Decl *each) { return variables.contains(each); }))
      return true;
  llvm::DenseSet<const Stmt *> read;
  bool sets = false;
  forEachEvaluated(&code, [&](const Stmt &part) {
    if (const auto *cast = dyn_cast<ImplicitCastExpr>(&part);
        cast && cast->getCastKind() == CK_LValueToRValue) {
      const Expr *object = cast->getSubExpr()->IgnoreParens();
      while (isa<MemberExpr>(object) && !variableIn(*object))
        object = llvm::cast<MemberExpr>(object)->getBase();
      read.insert(object);
    }
    sets |= variables.contains(variableIn(part)) && !read.contains(&part);
  });
  return sets;
}

/// Whether `code` may use more than constants, the thread's indices and its own scalar variables.
bool mayReadMemory(const Stmt &code) {
  bool reads = false;
  forEachEvaluated(&code, [&](const Stmt &part) {
    if (const auto *variable = dyn_cast_if_present<VarDecl>(variableIn(part)))
      reads |= variable->getType()->isReferenceType() ||
               (!variable->hasLocalStorage() && !variable->getType().isConstQualified());
    else if (const auto *member = dyn_cast<MemberExpr>(&part))
      reads |= member->isArrow();
    else if (const auto *unary = dyn_cast<UnaryOperator>(&part))
      reads |= unary->getOpcode() == UO_Deref;
    else
      reads |= isa<ArraySubscriptExpr, CallExpr>(part);
  });
  return reads;
}

} // namespace

bool mayWait(const Stmt &loop, const DeviceProgram &program) {
  Effects effects = program.effectsWithin(&loop);
  if (!(effects & (kPolls | kFences)))
    return false;

  std::vector<Step> steps;
  const auto *forLoop = dyn_cast<ForStmt>(&loop);
  for (const Stmt *child : loop.children())
    if (!forLoop || child != forLoop->getInit())
      collectSteps(child, {}, steps);
  llvm::SetVector<const Stmt *> deciding;
  if (const Expr *condition = conditionOf(loop))
    deciding.insert(condition);
  for (const Step &step : steps)
    if (isa<BreakStmt, ReturnStmt, GotoStmt>(step.code))
      deciding.insert_range(step.conditions);

  Variables variables;
  for (size_t next = 0; next < deciding.size(); ++next) {
    if ((program.effectsWithin(deciding[next]) & kPolls) || mayReadMemory(*deciding[next]))
      return true;
    forEachEvaluated(deciding[next], [&](const Stmt &part) {
      if (const Decl *variable = variableIn(part))
        variables.insert(variable);
    });
    for (const Step &step : steps)
      if (!deciding.contains(step.code) && maySet(*step.code, variables)) {
        deciding.insert(step.code);
        deciding.insert_range(step.conditions);
      }
  }
  return false;
}

} // namespace cucc::cudafe::source
