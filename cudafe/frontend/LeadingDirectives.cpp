#include "cudafe/frontend/LeadingDirectives.h"

#include <clang/Lex/Lexer.h>

using namespace clang;

namespace cucc::cudafe {
namespace {

/// The directives that mean the same in a file of their own.
constexpr StringRef kMovable[] = {"include", "define", "undef", "if",   "ifdef",
                                  "ifndef",  "elif",   "else",  "endif"};

std::vector<Directive> readDirectives(const std::string &source) {
  LangOptions language;
  language.LineComment = language.CPlusPlus = language.CPlusPlus11 = language.CPlusPlus14 =
      language.RawStringLiterals = true;
  Lexer lexer({}, language, source.data(), source.data(), source.data() + source.size());
  std::vector<Directive> directives;
  Token token;
  lexer.LexFromRawLexer(token);
  while (token.is(tok::hash)) {
    const char *end = lexer.getBufferLocation(), *begin = end - token.getLength();
    lexer.LexFromRawLexer(token);
    if (token.isNot(tok::raw_identifier) || token.isAtStartOfLine() ||
        !llvm::is_contained(kMovable, token.getRawIdentifier()))
      break;
    const StringRef name = token.getRawIdentifier();
    for (; token.isNot(tok::eof) && !token.isAtStartOfLine(); lexer.LexFromRawLexer(token))
      end = lexer.getBufferLocation();
    directives.push_back({name, StringRef(begin, end - begin)});
  }
  return directives;
}

} // namespace

std::vector<Directive> findLeadingDirectives(const std::string &source) {
  std::vector<Directive> directives = readDirectives(source);
  size_t kept = 0;
  int depth = 0;
  bool hasNewInclude = false;
  for (const auto &[index, directive] : llvm::enumerate(directives)) {
    depth += int(directive.name.starts_with("if")) - int(directive.name == "endif");
    hasNewInclude |= directive.name == "include";
    if (depth == 0 && std::exchange(hasNewInclude, false))
      kept = index + 1;
  }
  directives.resize(kept);
  return directives;
}

} // namespace cucc::cudafe
