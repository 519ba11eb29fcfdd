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
  std::vector<clang::RecordTypeLoc> recordTypes;
};

/// Collects the user's nodes, including the instances of templates if `withInstances` is set.
UserCode findUserCode(const Editor &editor, bool withInstances);

/// Returns the elements of `nodes` that are of class `Kind`, cast to that class.
template <class Kind, class Node> auto only(const std::vector<const Node *> &nodes) {
  return llvm::map_range(llvm::make_filter_range(nodes, llvm::IsaPred<Kind>), llvm::CastTo<Kind>);
}

} // namespace cucc::cudafe::source
