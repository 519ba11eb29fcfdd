// Spellings that nvcc reads more loosely than Clang: launch chevrons and #pragma unroll.
#include "cudafe/dialect/Dialect.h"
#include "cudafe/dialect/Wrap.h"

#include <clang/Lex/Preprocessor.h>
#include <clang/Sema/Sema.h>

using namespace clang;

namespace cucc::cudafe::dialect {
namespace {

/// Makes `token`, which the lexer has just read, a `chevrons` token if only blanks separate it
/// from `third`.
bool joinChevrons(Lexer &lexer, Token &token, char third, tok::TokenKind chevrons) {
  unsigned end = lexer.getCurrentBufferOffset();
  StringRef text = lexer.getBuffer();
  size_t next = text.find_first_not_of(" \t", end);
  if (next == StringRef::npos || text[next] != third ||
      text.take_front(end - token.getLength()).rtrim().ends_with("operator"))
    return false;
  token.setKind(chevrons);
  token.setLength(token.getLength() + next + 1 - end);
  lexer.seek(next + 1, /*IsAtStartOfLine=*/false);
  return true;
}

} // namespace

/// `<< <` and `>> >` are launch chevrons.
CUCC_WRAP(bool, lexFile, Lexer &lexer, Token &token) {
  if (!original::lexFile(lexer, token))
    return false;
  if (!token.isOneOf(tok::lessless, tok::lesslessless, tok::greatergreater,
                     tok::greatergreatergreater) ||
      lexer.isLexingRawMode())
    return true;
  bool &inside = Session::current().insideChevrons;
  if (token.is(tok::lessless))
    joinChevrons(lexer, token, '<', tok::lesslessless);
  else if (token.is(tok::greatergreater) && inside)
    joinChevrons(lexer, token, '>', tok::greatergreatergreater);
  if (token.isOneOf(tok::lesslessless, tok::greatergreatergreater))
    inside = token.is(tok::lesslessless);
  return true;
}

/// A #pragma unroll that no loop follows at once is ignored, so of two the second counts.
CUCC_WRAP(void, lexPreprocessed, Preprocessor &preprocessor, Token &token) {
  original::lexPreprocessed(preprocessor, token);
  // The flag tells the hints that have been here before, and return from the parser's look-ahead.
  while (token.is(tok::annot_pragma_loop_hint) && !token.getFlag(Token::IsReinjected)) {
    auto next = std::make_unique<Token[]>(1);
    original::lexPreprocessed(preprocessor, next[0]);
    if (next[0].isOneOf(tok::kw_for, tok::kw_while, tok::kw_do)) {
      token.setFlag(Token::IsReinjected);
      preprocessor.EnterTokenStream(std::move(next), 1, /*DisableMacroExpansion=*/true,
                                    /*IsReinject=*/false);
    } else {
      token = next[0];
    }
  }
}

/// A negative unroll count is ignored.
CUCC_WRAP(bool, checkLoopHintExpr, Sema &sema, Expr *count, SourceLocation location,
          bool allowZero) {
  if (!count->isValueDependent())
    if (auto value = count->getIntegerConstantExpr(sema.Context); value && value->isNegative())
      // The parser drops a hint that fails here. A template cannot, and LLVM passes it over.
      return !sema.inTemplateInstantiation();
  return original::checkLoopHintExpr(sema, count, location, allowZero);
}

} // namespace cucc::cudafe::dialect
