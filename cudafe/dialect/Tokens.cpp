// Spellings that nvcc reads more loosely than Clang: launch chevrons, #pragma unroll and the
// operands of inline PTX. Also keeps the user's macros out of our headers.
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
  size_t next = text.find_first_not_of(" \t\r\n", end);
  if (next == StringRef::npos || text[next] != third ||
      text.take_front(end - token.getLength()).rtrim().ends_with("operator"))
    return false;
  token.setKind(chevrons);
  token.setLength(token.getLength() + next + 1 - end);
  lexer.seek(next + 1, /*IsAtStartOfLine=*/false);
  return true;
}

/// Puts `dim3` before `token`, a brace that begins a grid or block size.
void nameBracedSize(Lexer &lexer, Token &token, Session &session) {
  unsigned brace = lexer.getCurrentBufferOffset() - token.getLength();
  StringRef before = lexer.getBuffer().take_front(brace).rtrim();
  if (std::exchange(session.hasNamedBrace, false) || !session.sema ||
      !(before.ends_with("<") || before.ends_with(",")))
    return;
  session.hasNamedBrace = true;
  lexer.seek(brace, /*IsAtStartOfLine=*/false);
  token.setKind(tok::identifier);
  token.setIdentifierInfo(&session.sema->Context.Idents.get("dim3"));
  token.setLength(0);
}

/// g++ ignores the pragma, whatever its argument.
bool isInHostFunction() {
  const Sema *sema = Session::current().sema;
  const auto *function = sema ? dyn_cast<FunctionDecl>(sema->CurContext) : nullptr;
  return function && executionSpace(*function) == CUDAFunctionTarget::Host;
}

/// One that the user has only redefined, such as INFINITY, is still meant where our headers use it.
bool isOnlyUsersMacro(const Preprocessor &preprocessor, const IdentifierInfo &name) {
  const MacroDirective *directive = preprocessor.getLocalMacroDirectiveHistory(&name);
  while (directive && !preprocessor.getSourceManager().isInSystemHeader(directive->getLocation()))
    directive = directive->getPrevious();
  return directive == nullptr;
}

void readNext(Preprocessor &preprocessor, const Token &token) {
  auto stream = std::make_unique<Token[]>(1);
  stream[0] = token;
  preprocessor.EnterTokenStream(std::move(stream), 1, /*DisableMacroExpansion=*/true,
                                /*IsReinject=*/false);
}

/// A #pragma unroll that no loop follows at once is ignored, so of two the second counts.
void skipStrayUnrollHints(Preprocessor &preprocessor, Token &token) {
  // The flag tells the hints that have been here before, and return from the parser's look-ahead.
  if (token.is(tok::annot_pragma_loop_hint) && !token.getFlag(Token::IsReinjected)) {
    Token next;
    preprocessor.Lex(next);
    if (next.isOneOf(tok::kw_for, tok::kw_while, tok::kw_do) && !isInHostFunction()) {
      token.setFlag(Token::IsReinjected);
      readNext(preprocessor, next);
    } else {
      token = next;
    }
  }
}

/// A comma may be missing between the operands of inline PTX: `"r"(a) "r"(b)`.
void separateAsmOperands(Preprocessor &preprocessor, Token &token, Session &session) {
  bool followsOperand = std::exchange(session.lastToken, token.getKind()) == tok::r_paren;
  session.insideAsm = token.is(tok::kw_asm) || (session.insideAsm && token.isNot(tok::semi));
  if (!followsOperand || !session.insideAsm || token.isNot(tok::string_literal) || !session.sema ||
      StringRef(token.getLiteralData(), token.getLength()).trim("\"=+&").size() != 1)
    return;
  readNext(preprocessor, token);
  token.setKind(tok::comma);
  token.setIdentifierInfo(nullptr);
  token.setLength(0);
}

} // namespace

/// `<< <` and `>> >` are launch chevrons, and the sizes between them may be braced lists.
CUCC_WRAP(bool, lexFile, Lexer &lexer, Token &token) {
  // Asked first, because the end of a file destroys its lexer.
  if (lexer.isLexingRawMode())
    return original::lexFile(lexer, token);
  if (!original::lexFile(lexer, token))
    return false;
  Session &session = Session::current();
  std::optional<int> &depth = session.chevronDepth;
  if (token.is(tok::lessless))
    joinChevrons(lexer, token, '<', tok::lesslessless);
  else if (token.is(tok::greatergreater) && depth)
    joinChevrons(lexer, token, '>', tok::greatergreatergreater);
  else if (token.is(tok::l_brace) && depth == 0)
    nameBracedSize(lexer, token, session);

  if (token.is(tok::lesslessless))
    depth = 0;
  else if (token.isOneOf(tok::greatergreatergreater, tok::semi))
    depth.reset();
  else if (depth)
    *depth += token.isOneOf(tok::l_paren, tok::l_brace) - token.isOneOf(tok::r_paren, tok::r_brace);
  return true;
}

CUCC_WRAP(void, lexPreprocessed, Preprocessor &preprocessor, Token &token) {
  Session &session = Session::current();
  ++session.lexDepth;
  original::lexPreprocessed(preprocessor, token);
  skipStrayUnrollHints(preprocessor, token);
  // Inner calls read directives and the arguments of macros.
  if (--session.lexDepth == 0)
    separateAsmOperands(preprocessor, token, session);
}

/// The user's macros are not expanded in cucc's headers, whose inner names nvcc's do not have.
CUCC_WRAP(bool, handleIdentifier, Preprocessor &preprocessor, Token &token) {
  const IdentifierInfo *name = token.getIdentifierInfo();
  const SourceManager &sources = preprocessor.getSourceManager();
  if (name->hasMacroDefinition() && isOnlyUsersMacro(preprocessor, *name) &&
      !configuresHeaders(name->getName()) &&
      isInToolkitHeader(sources, sources.getSpellingLoc(token.getLocation())))
    token.setFlag(Token::DisableExpand);
  return original::handleIdentifier(preprocessor, token);
}

/// An unroll count that is negative or a bool is ignored.
CUCC_WRAP(bool, checkLoopHintExpr, Sema &sema, Expr *count, SourceLocation location,
          bool allowZero) {
  if (!count->isValueDependent())
    if (auto value = count->getIntegerConstantExpr(sema.Context);
        value && (value->isNegative() || count->getType()->isBooleanType()))
      // The parser drops a hint that fails here. A template cannot, and LLVM passes it over.
      return !sema.inTemplateInstantiation();
  return original::checkLoopHintExpr(sema, count, location, allowZero);
}

} // namespace cucc::cudafe::dialect
