// GCC takes a lambda's attributes after `mutable` and `noexcept`, and Clang only before them. Those
// that are mere hints are skipped there. Any other remains an error.
#include "cudafe/dialect/Hook.h"

#include <clang/Lex/Preprocessor.h>
#include <clang/Parse/Parser.h>

using namespace clang;

namespace cucc::cudafe::dialect {
namespace {

/// Whether the parameters that the parser has just read are a lambda's.
bool isInLambdaDeclarator(const Parser &parser) {
  const Scope *scope = parser.getCurScope()->getParent();
  while (scope && scope->isTemplateParamScope())
    scope = scope->getParent();
  return scope && (scope->getFlags() & Scope::LambdaScope);
}

bool isHint(const Token &token) {
  return !token.isAnnotation() && token.getIdentifierInfo() &&
         llvm::is_contained({"always_inline", "cold", "const", "flatten", "hot", "noinline",
                             "noreturn", "nothrow", "pure", "unused", "used", "warn_unused_result"},
                            token.getIdentifierInfo()->getName().trim('_'));
}

/// Returns the number of tokens in the `__attribute__((...))` of hints that the parser is at, or 0.
unsigned lengthOfHints(const Parser &parser) {
  Preprocessor &preprocessor = parser.getPreprocessor();
  if (parser.getCurToken().isNot(tok::kw___attribute))
    return 0;
  int depth = 0;
  unsigned ahead = 0;
  do {
    const Token token = preprocessor.LookAhead(ahead++);
    if (!token.isOneOf(tok::l_paren, tok::r_paren, tok::comma) && !isHint(token))
      return 0;
    depth += token.is(tok::l_paren) - token.is(tok::r_paren);
  } while (depth > 0);
  return ahead + 1;
}

} // namespace

CUCC_HOOK(ExceptionSpecificationType, tryParseExceptionSpecification, Parser &parser,
          bool isDelayed, SourceRange &range, SmallVectorImpl<ParsedType> &types,
          SmallVectorImpl<SourceRange> &typeRanges, ExprResult &condition, CachedTokens *&tokens) {
  const ExceptionSpecificationType kind = original::tryParseExceptionSpecification(
      parser, isDelayed, range, types, typeRanges, condition, tokens);
  if (isInLambdaDeclarator(parser))
    while (unsigned length = lengthOfHints(parser))
      while (length--)
        parser.ConsumeAnyToken();
  return kind;
}

} // namespace cucc::cudafe::dialect
