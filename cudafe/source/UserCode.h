// Lists the nodes of the syntax tree that lie in the user's text, for the rewrites to go through.
#pragma once

#include "cudafe/source/Editor.h"

#include <clang/AST/TypeLoc.h>

namespace cucc::cudafe::source {

/// Each list is in the order of the text, outermost first.
struct UserCode {
  std::vector<const clang::Decl *> declarations;
  std::vector<const clang::Stmt *> statements;
  std::vector<clang::TemplateSpecializationTypeLoc> templateTypes;
};

/// With `withInstances`, the result also holds the instances of the user's templates.
UserCode findUserCode(const Editor &editor, bool withInstances);

/// Returns those of `nodes` that are of the class `Kind`.
template <class Kind, class Node> auto only(const std::vector<const Node *> &nodes) {
  return llvm::map_range(llvm::make_filter_range(nodes, llvm::IsaPred<Kind>), llvm::CastTo<Kind>);
}

} // namespace cucc::cudafe::source
