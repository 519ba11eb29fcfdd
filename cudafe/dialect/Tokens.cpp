// Spellings that nvcc reads more loosely than Clang: launch chevrons, pragmas and the
// operands of inline PTX. Also keeps the user's macros out of our headers.
#include "cudafe/dialect/Hook.h"

#include <clang/Lex/Preprocessor.h>

using namespace clang;

namespace cucc::cudafe::dialect {
namespace {

/// Whether `token`, which the lexer has just read, follows the keyword `operator`.
bool followsOperatorKeyword(Lexer &lexer, const Token &token) {
  StringRef before =
      lexer.getBuffer().take_front(lexer.getCurrentBufferOffset() - token.getLength()).rtrim();
  return before.consume_back("operator") &&
         (before.empty() || !isAsciiIdentifierContinue(before.back()));
}

/// Cuts `<<<` short in `operator<<<int>`.
void splitChevrons(Lexer &lexer, Token &token) {
  token.setKind(tok::lessless);
  token.setLength(token.getLength() - 1);
  lexer.seek(lexer.getCurrentBufferOffset() - 1, /*IsAtStartOfLine=*/false);
}

/// Joins `<< <` or `>> >` into one `chevrons` token. `token` is the shift operator that the lexer
/// has just read, and only white space may separate it from the character `third`.
void joinChevrons(Lexer &lexer, Token &token, char third, tok::TokenKind chevrons) {
  unsigned end = lexer.getCurrentBufferOffset();
  StringRef text = lexer.getBuffer();
  size_t next = text.find_first_not_of(" \t\r\n", end);
  if (next == StringRef::npos || text[next] != third || followsOperatorKeyword(lexer, token))
    return;
  token.setKind(chevrons);
  token.setLength(token.getLength() + next + 1 - end);
  lexer.seek(next + 1, /*IsAtStartOfLine=*/false);
}

/// Puts a type before `token`, a brace that begins an argument between launch chevrons.
void insertArgumentType(Lexer &lexer, Token &token, Session::Lexing &state) {
  unsigned brace = lexer.getCurrentBufferOffset() - token.getLength();
  StringRef before = lexer.getBuffer().take_front(brace).rtrim();
  if (std::exchange(state.hasInsertedType, false) || !Session::current().sema ||
      !(before.ends_with("<") || before.ends_with(",")))
    return;
  state.hasInsertedType = true;
  lexer.seek(brace, /*IsAtStartOfLine=*/false);
  token.setKind(tok::identifier);
  constexpr const char *kTypes[] = {"dim3", "dim3", "size_t", "cudaStream_t"};
  const char *type = kTypes[std::min(state.chevronCommas.value_or(0), 3u)];
  token.setIdentifierInfo(&Session::current().sema->Context.Idents.get(type));
  token.setLength(0);
}

/// Whether the lexer is at the end of an argument between launch chevrons, and a parser is reading.
bool endsArgument(Lexer &lexer) {
  StringRef rest = lexer.getBuffer().drop_front(lexer.getCurrentBufferOffset()).ltrim();
  return Session::current().sema && (rest.starts_with(",") || rest.starts_with(">"));
}

/// In a host function nvcc leaves #pragma unroll to g++, which ignores it whatever its argument.
bool isInHostFunction() {
  const Sema *sema = Session::current().sema;
  const auto *function = sema ? dyn_cast<FunctionDecl>(sema->CurContext) : nullptr;
  return function && executionSpace(*function) == CUDAFunctionTarget::Host;
}

/// Whether the macro `name` was defined only by the user, and never by a system header. A macro
/// that the user has merely redefined, such as INFINITY, must still expand in our headers.
bool isOnlyUsersMacro(const Preprocessor &preprocessor, const IdentifierInfo &name) {
  const MacroDirective *directive = preprocessor.getLocalMacroDirectiveHistory(&name);
  while (directive && !preprocessor.getSourceManager().isInSystemHeader(directive->getLocation()))
    directive = directive->getPrevious();
  return directive == nullptr;
}

void pushBack(Preprocessor &preprocessor, ArrayRef<Token> tokens, bool expands = false) {
  auto stream = std::make_unique<Token[]>(tokens.size());
  llvm::copy(tokens, stream.get());
  preprocessor.EnterTokenStream(std::move(stream), tokens.size(),
                                /*DisableMacroExpansion=*/!expands, /*IsReinject=*/false);
}

/// nvcc compiles the preprocessor's output, in which a line that a macro begins with `#pragma` is a
/// directive. This turns such a line into a _Pragma operator, and returns whether it did.
bool rereadAsPragma(Preprocessor &preprocessor, const Token &hash) {
  if (hash.isNot(tok::hash) || !hash.getLocation().isMacroID() || !hash.isAtStartOfLine())
    return false;
  Token next;
  preprocessor.Lex(next);
  if (next.isNot(tok::identifier) || !next.getIdentifierInfo()->isStr("pragma")) {
    pushBack(preprocessor, next);
    return false;
  }
  std::string text;
  const auto endsLine = [&] {
    return next.isAtStartOfLine() || next.isAnnotation() || next.isOneOf(tok::eof, tok::eod);
  };
  for (preprocessor.Lex(next); !endsLine(); preprocessor.Lex(next))
    text += " " + preprocessor.getSpelling(next);
  pushBack(preprocessor, next);

  Token call[] = {hash, hash, hash, hash};
  call[0].setKind(tok::identifier);
  call[0].setIdentifierInfo(preprocessor.getIdentifierInfo("_Pragma"));
  call[1].setKind(tok::l_paren);
  call[2].setKind(tok::string_literal);
  preprocessor.CreateString('"' + Lexer::Stringify(text) + '"', call[2], hash.getLocation(),
                            hash.getLocation());
  call[3].setKind(tok::r_paren);
  pushBack(preprocessor, call, /*expands=*/true);
  return true;
}

/// Drops a #pragma unroll that is not directly followed by a loop. If there are two in a row, only
/// the second applies.
void skipStrayUnrollHints(Preprocessor &preprocessor, Token &token) {
  // The parser's look-ahead may read a hint twice. IsReinjected marks one that has been checked.
  if (token.is(tok::annot_pragma_loop_hint) && !token.getFlag(Token::IsReinjected)) {
    Token next;
    preprocessor.Lex(next);
    if (next.isOneOf(tok::kw_for, tok::kw_while, tok::kw_do) && !isInHostFunction()) {
      token.setFlag(Token::IsReinjected);
      pushBack(preprocessor, next);
    } else {
      token = next;
    }
  }
}

/// A comma may be missing between the operands of inline PTX: `"r"(a) "r"(b)`. An operand begins
/// with a constraint of one letter.
void separateAsmOperands(Preprocessor &preprocessor, Token &token, Session::Lexing &state) {
  bool followsOperand = std::exchange(state.lastToken, token.getKind()) == tok::r_paren;
  state.insideAsm = token.is(tok::kw_asm) || (state.insideAsm && token.isNot(tok::semi));
  if (!followsOperand || !state.insideAsm || token.isNot(tok::string_literal) ||
      !Session::current().sema ||
      StringRef(token.getLiteralData(), token.getLength()).trim("\"=+&").size() != 1)
    return;
  pushBack(preprocessor, token);
  token.setKind(tok::comma);
  token.setIdentifierInfo(nullptr);
  token.setLength(0);
}

} // namespace

/// `<< <` and `>> >` are launch chevrons, and the sizes between them may be braced lists.
CUCC_HOOK(bool, lexFile, Lexer &lexer, Token &token) {
  // This test comes first, because lexing the end of a file destroys its lexer.
  if (lexer.isLexingRawMode())
    return original::lexFile(lexer, token);
  if (!original::lexFile(lexer, token))
    return false;
  Session::Lexing &state = Session::current().lexing;
  std::optional<int> &depth = state.chevronDepth;
  if (token.is(tok::lessless))
    joinChevrons(lexer, token, '<', tok::lesslessless);
  else if (token.is(tok::lesslessless) && followsOperatorKeyword(lexer, token))
    splitChevrons(lexer, token);
  else if (token.is(tok::greatergreater) && depth)
    joinChevrons(lexer, token, '>', tok::greatergreatergreater);
  else if (token.is(tok::l_brace) && depth == 0)
    insertArgumentType(lexer, token, state);
  else if (token.is(tok::ellipsis) && depth == 0 && state.chevronCommas && endsArgument(lexer))
    return lexFile(lexer, token); // Clang's parser takes no pack here. Launches.cpp expands it.

  if (token.is(tok::lesslessless)) {
    depth = 0;
    state.chevronCommas = 0;
  } else if (depth == 0 && token.is(tok::less))
    state.chevronCommas.reset();
  else if (depth == 0 && token.is(tok::comma) && state.chevronCommas)
    ++*state.chevronCommas;
  else if (token.isOneOf(tok::greatergreatergreater, tok::semi))
    depth.reset();
  else if (depth && token.isOneOf(tok::l_paren, tok::l_brace))
    ++*depth;
  else if (depth && token.isOneOf(tok::r_paren, tok::r_brace))
    --*depth;
  return true;
}

/// Clang calls this function for each token after macro expansion.
CUCC_HOOK(void, lexPreprocessed, Preprocessor &preprocessor, Token &token) {
  Session::Lexing &state = Session::current().lexing;
  ++state.depth;
  do
    original::lexPreprocessed(preprocessor, token);
  while (rereadAsPragma(preprocessor, token));
  skipStrayUnrollHints(preprocessor, token);
  // Only the outermost call feeds the parser. Inner ones read directives and macro arguments.
  if (--state.depth == 0)
    separateAsmOperands(preprocessor, token, state);
}

/// Stops the user's macros from expanding in cucc's headers. Our headers use internal names that
/// nvcc's do not, so a valid program may have macros with those names.
CUCC_HOOK(bool, handleIdentifier, Preprocessor &preprocessor, Token &token) {
  const SourceManager &sources = preprocessor.getSourceManager();
  hideClangMacro(sources, token);
  const IdentifierInfo *name = token.getIdentifierInfo();
  if (name->hasMacroDefinition() && isOnlyUsersMacro(preprocessor, *name) &&
      !configuresHeaders(name->getName()) &&
      isInToolkitHeader(sources, sources.getSpellingLoc(token.getLocation()),
                        Session::current().job))
    token.setFlag(Token::DisableExpand);
  return original::handleIdentifier(preprocessor, token);
}

/// An unroll count that is negative, beyond an int's range or a bool is ignored.
CUCC_HOOK(bool, checkLoopHintExpr, Sema &sema, Expr *count, SourceLocation location,
          bool allowZero) {
  if (!count->isValueDependent())
    if (auto value = count->getIntegerConstantExpr(sema.Context);
        value &&
        (value->isNegative() || value->getActiveBits() > 31 || count->getType()->isBooleanType()))
      // Returning true signals an error, which makes the parser drop the hint. Template
      // instantiation cannot drop a hint, so there the count is accepted and LLVM ignores it.
      return !sema.inTemplateInstantiation();
  return original::checkLoopHintExpr(sema, count, location, allowZero);
}

} // namespace cucc::cudafe::dialect
