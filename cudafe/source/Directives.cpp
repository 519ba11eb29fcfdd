// A preprocessor conditional normally stays in the output, so that code for other platforms is
// kept. It is resolved, leaving only the branch taken, if it tests a CUDA compiler's macros or if
// it skips CUDA code, because skipped code is not translated.
#include "cudafe/source/Directives.h"

#include <llvm/ADT/StringSet.h>

using namespace clang;

namespace cucc::cudafe::source {
namespace {

bool dependsOnCompiler(Preprocessor &preprocessor, StringRef name, llvm::StringSet<> &seen) {
  if (isCompilerMacro(name))
    return true;
  const MacroInfo *macro = preprocessor.getMacroInfo(preprocessor.getIdentifierInfo(name));
  return macro && seen.insert(name).second &&
         llvm::any_of(macro->tokens(), [&](const Token &token) {
           const IdentifierInfo *identifier = token.getIdentifierInfo();
           return identifier && dependsOnCompiler(preprocessor, identifier->getName(), seen);
         });
}

bool mentionsCuda(StringRef text) {
  return llvm::any_of(ArrayRef<StringRef>{"__global__", "__device__", "__shared__", "__constant__",
                                          "__managed__", "<<<"},
                      [&](StringRef word) { return text.contains(word); });
}

/// Reads the rest of a directive, and returns its identifiers.
SmallVector<StringRef> readWords(Lexer &lexer, Token &token) {
  SmallVector<StringRef> words;
  lexer.setParsingPreprocessorDirective(true);
  for (lexer.LexFromRawLexer(token); !token.isOneOf(tok::eod, tok::eof);
       lexer.LexFromRawLexer(token))
    if (token.is(tok::raw_identifier))
      words.push_back(token.getRawIdentifier());
  return words;
}

void classify(Directive &directive, ArrayRef<StringRef> words, Preprocessor &preprocessor) {
  StringRef name = words.empty() ? "line" : words[0], first = words.size() > 1 ? words[1] : "";
  if (name.starts_with("if") || name.starts_with("el") || name == "endif") {
    llvm::StringSet<> seen;
    directive.kind = Chunk::Conditional;
    directive.mustResolve = llvm::any_of(
        words, [&](StringRef word) { return dependsOnCompiler(preprocessor, word, seen); });
  } else if (name == "define" || name == "undef") {
    directive.kind = Chunk::Definition;
  } else if (name == "line" ||
             (name == "pragma" && (first == "once" || words.back() == "system_header"))) {
    directive.kind = Chunk::Omitted;
  } else if (name == "pragma") {
    directive.isCudaPragma = first.ends_with("unroll") || first.starts_with("nv_") ||
                             first.starts_with("diag_") || first == "hd_warning_disable";
  }
}

} // namespace

bool isCompilerMacro(StringRef name) {
  return name.starts_with("__CUDACC") || name.starts_with("__CUDA_ARCH") ||
         name.starts_with("__CUDA_API_VER") || name.starts_with("__NVCC") || name == "__CUCC__";
}

std::vector<Directive> readDirectives(Preprocessor &preprocessor, FileID file,
                                      const std::map<unsigned, unsigned> &skipped) {
  const SourceManager &sources = preprocessor.getSourceManager();
  Lexer lexer(file, sources.getBufferOrFake(file), sources, preprocessor.getLangOpts());
  std::vector<Directive> directives;
  std::vector<unsigned> openGroups;
  unsigned skippedUntil = 0;
  Token token;
  for (lexer.LexFromRawLexer(token); token.isNot(tok::eof); lexer.LexFromRawLexer(token)) {
    if (token.isNot(tok::hash) || !token.isAtStartOfLine())
      continue;
    Directive directive;
    directive.begin = sources.getFileOffset(token.getLocation());
    SmallVector<StringRef> words = readWords(lexer, token);
    directive.end = sources.getFileOffset(token.getLocation());
    classify(directive, words, preprocessor);
    if (directive.kind == Chunk::Conditional) {
      if (words[0].starts_with("if"))
        openGroups.push_back(directive.begin);
      directive.group = openGroups.back();
      if (words[0] == "endif")
        openGroups.pop_back();
    }

    if (directive.begin >= skippedUntil) {
      directives.push_back(directive);
    } else {
      Directive &skipper = directives.back();
      skipper.mustResolve |= directive.mustResolve ||
                             mentionsCuda(lexer.getBuffer().slice(skipper.end, directive.end));
      skipper.end = directive.end;
    }
    if (auto range = skipped.find(directive.begin); range != skipped.end())
      skippedUntil = range->second;
  }
  return directives;
}

} // namespace cucc::cudafe::source
