#include "cudafe/source/Editor.h"

using namespace clang;

namespace cucc::cudafe::source {

Editor::Editor(Text &text, ASTContext &ast, const Job &job) : text(text), ast(ast), job(job) {
  for (auto [index, piece] : llvm::enumerate(text.pieces))
    if (piece.location.isValid())
      pieces[piece.location] = index;
}

std::optional<unsigned> Editor::pieceAt(SourceLocation location) const {
  if (location.isInvalid())
    return std::nullopt;
  if (auto found = pieces.find(location); found != pieces.end())
    return found->second;
  // The parser splits a `>>` or `>>>` that closes several templates, and gives its parts new
  // locations.
  const SourceManager &sources = ast.getSourceManager();
  if (location.isMacroID() && !sources.getImmediateExpansionRange(location).isTokenRange())
    location = sources.getImmediateExpansionRange(location).getBegin();
  for (int back = 0; back < 3; ++back)
    if (auto found = pieces.find(location.getLocWithOffset(-back));
        found != pieces.end() && StringRef(text.pieces[found->second].text).starts_with(">>"))
      return found->second;
  return std::nullopt;
}

std::optional<Span> Editor::spanOf(SourceRange range) const {
  std::optional<unsigned> first = pieceAt(range.getBegin()), last = pieceAt(range.getEnd());
  if (!first || !last || *first > *last)
    return std::nullopt;
  return Span{*first, *last};
}

unsigned Editor::findAtSameDepth(unsigned start, ArrayRef<tok::TokenKind> kinds) const {
  int depth = 0;
  for (; start + 1 < text.pieces.size(); ++start) {
    tok::TokenKind kind = text.pieces[start].kind;
    if (depth <= 0 && llvm::is_contained(kinds, kind))
      break;
    depth += llvm::is_contained({tok::l_paren, tok::l_square, tok::l_brace}, kind) -
             llvm::is_contained({tok::r_paren, tok::r_square, tok::r_brace}, kind);
  }
  return start;
}

unsigned Editor::previous(unsigned piece) const {
  while (piece > 0)
    if (!text.pieces[--piece].text.empty())
      break;
  return piece;
}

unsigned Editor::next(unsigned piece) const {
  while (piece + 1 < text.pieces.size())
    if (!text.pieces[++piece].text.empty())
      break;
  return piece;
}

std::string Editor::spell(Span span) const {
  std::string spelling = text.pieces[span.first].text;
  for (unsigned i = span.first + 1; i <= span.last; ++i)
    spelling += " " + text.pieces[i].text;
  return spelling;
}

std::string Editor::spell(const NamedDecl &declaration, bool qualified) const {
  PrintingPolicy policy = ast.getPrintingPolicy();
  policy.SuppressUnwrittenScope = true;
  std::string name = qualified ? "::" : "";
  llvm::raw_string_ostream stream(name);
  declaration.getNameForDiagnostic(stream, policy, qualified);
  return name;
}

void Editor::wrap(Span span, Nesting nesting, const Twine &opening, const Twine &closing) {
  wrappers.insert({span.last - span.first, nesting, span.first, opening.str(), closing.str()});
}

void Editor::wrap(SourceRange range, Nesting nesting, const Twine &opening, const Twine &closing) {
  if (std::optional<Span> span = spanOf(range))
    wrap(*span, nesting, opening, closing);
}

void Editor::replace(Span span, const Twine &replacement) {
  for (unsigned i = span.first; i <= span.last; ++i)
    text.pieces[i].replacement = i == span.first ? replacement.str() : "";
}

void Editor::replace(SourceRange range, const Twine &replacement) {
  if (std::optional<Span> span = spanOf(range))
    replace(*span, replacement);
}

void Editor::refuse(SourceLocation location, const Twine &what) {
  report(ast.getDiagnostics(), location, "%0 cannot be translated to C++") << what.str();
}

void Editor::finish() {
  for (const Wrapper &wrapper : wrappers) {
    text.pieces[wrapper.first].before.insert(0, wrapper.opening);
    text.pieces[wrapper.first + wrapper.length].after += wrapper.closing;
  }
}

} // namespace cucc::cudafe::source
