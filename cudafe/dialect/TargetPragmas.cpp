// `#pragma GCC target("avx2")` lets the host functions after it use those instructions. Each gets
// the `target` attribute, which means the same to Clang.
#include "cudafe/dialect/Adapters.h"

#include <clang/Lex/LiteralSupport.h>
#include <clang/Lex/Pragma.h>
#include <clang/Lex/Preprocessor.h>

using namespace clang;

namespace cucc::cudafe::dialect {
namespace {

struct TargetPragma : PragmaHandler {
  using PragmaHandler::PragmaHandler;

  void HandlePragma(Preprocessor &preprocessor, PragmaIntroducer, Token &token) override {
    auto &levels = Session::current().hostTargets;
    if (getName() == "push_options")
      levels.push_back(levels.back());
    else if (getName() == "pop_options" && levels.size() > 1)
      levels.pop_back();
    else if (getName() == "reset_options")
      levels.back().clear();
    else if (getName() == "target")
      for (; token.isNot(tok::eod); preprocessor.Lex(token))
        if (token.is(tok::string_literal))
          levels.back().emplace_back(StringLiteralParser(token, preprocessor).GetString());
  }
};

} // namespace

void addTargetPragmas(Preprocessor &preprocessor) {
  for (const char *name : {"target", "push_options", "pop_options", "reset_options"})
    preprocessor.AddPragmaHandler("GCC", new TargetPragma(name));
}

void applyTargetPragmas(FunctionDecl &function) {
  ASTContext &context = function.getASTContext();
  std::vector<std::string> targets = Session::current().hostTargets.back();
  // A system header's always_inline functions get no target attribute. Otherwise library functions
  // declared before the pragma could not inline them.
  if (targets.empty() || context.getLangOpts().CUDAIsDevice ||
      (function.hasAttr<AlwaysInlineAttr>() && isInSystemHeader(function)))
    return;
  if (const auto *own = function.getAttr<TargetAttr>()) {
    if (own->isDefaultVersion())
      return;
    targets.emplace_back(own->getFeaturesStr());
    function.dropAttr<TargetAttr>();
  }
  function.addAttr(TargetAttr::CreateImplicit(context, llvm::join(targets, ",")));
}

} // namespace cucc::cudafe::dialect
