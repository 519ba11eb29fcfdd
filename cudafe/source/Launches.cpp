// Rewrites launches, and the traits of extended lambdas:
//
//   scale<<<grid, block>>>(x, 2);   =>   CUCC_LAUNCH(scale, grid, block)(x, 2);
#include "cudafe/source/Rewrites.h"

using namespace clang;

namespace cucc::cudafe::source {
namespace {

void rewriteLaunch(Editor &editor, const CUDAKernelCallExpr &launch) {
  std::optional<Span> whole = editor.spanOf(launch.getSourceRange());
  std::optional<Span> chevrons = editor.spanOf(launch.getConfig()->getSourceRange());
  if (!whole || !chevrons)
    return;
  Span kernel = {whole->first, editor.previous(chevrons->first)};
  if (editor.findAtSameDepth(kernel.first, {tok::comma, tok::lesslessless}) <= kernel.last)
    editor.wrap(kernel, Nesting::Operand, "CUCC_LAUNCH((", ")");
  else
    editor.wrap(kernel, Nesting::Operand, "CUCC_LAUNCH(");
  editor.replace(chevrons->first, ", ");
  editor.replace(chevrons->last, ")");
  // The macro expands to a comma expression, which needs parentheses unless it is a whole
  // statement.
  if (!llvm::is_contained({tok::semi, tok::l_brace, tok::r_brace, tok::r_paren, tok::kw_else},
                          editor.kindOf(editor.previous(whole->first))))
    editor.wrap(*whole, Nesting::Operand, "(", ")");
}

/// Only the front end knows a lambda's execution space, so a trait becomes its value.
void rewriteLambdaTrait(Editor &editor, const DeclRefExpr &name) {
  const auto *trait = dyn_cast<VarTemplateSpecializationDecl>(name.getDecl());
  std::optional<Span> span = editor.spanOf(name.getSourceRange());
  if (!trait || !span || trait->getName() != "__cucc_is_lambda")
    return;
  bool value = false;
  name.EvaluateAsBooleanCondition(value, editor.ast);
  std::string spelling = value ? "true" : "false";
  if (editor.text.pieces[span->first].replacement.value_or(spelling) != spelling)
    editor.refuse(name.getLocation(), "a lambda trait that differs among a template's instances");
  editor.replace(*span, spelling);
}

} // namespace

void rewriteLaunches(Editor &editor, const UserCode &code) {
  for (const auto *launch : only<CUDAKernelCallExpr>(code.statements))
    rewriteLaunch(editor, *launch);
  for (const auto *name : only<DeclRefExpr>(code.statements))
    rewriteLambdaTrait(editor, *name);
}

} // namespace cucc::cudafe::source
