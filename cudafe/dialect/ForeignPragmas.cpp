// Neither nvcc nor g++ knows the pragmas of Clang and of Microsoft's compiler. Clang would refuse a
// misplaced one, and obey the others: `#pragma comment(lib, "cublas.lib")` makes lld look for that
// file.
#include "cudafe/dialect/Hook.h"

#include <clang/Lex/Pragma.h>
#include <clang/Lex/Preprocessor.h>
#include <llvm/ADT/StringExtras.h>

using namespace clang;

namespace cucc::cudafe::dialect {
namespace {

bool isForeign(StringRef directive) {
  SmallVector<StringRef> words;
  llvm::SplitString(directive.split("pragma").second, words, " \t\r(=");
  words.resize(2);
  return words[0] == "clang"
             ? llvm::is_contained({"attribute", "fp", "loop", "optimize", "section"}, words[1])
             : llvm::is_contained(
                   {"align", "comment", "float_control", "ms_struct", "options", "STDC"}, words[0]);
}

} // namespace

CUCC_HOOK(void, handlePragma, Preprocessor &preprocessor, PragmaIntroducer introducer) {
  const Session &session = Session::current();
  const SourceManager &sources = preprocessor.getSourceManager();
  const char *text = sources.getCharacterData(introducer.Loc);
  if (!session.gcc || !session.sema || introducer.Kind != PIK_HashPragma ||
      sources.isInSystemHeader(introducer.Loc) || !isForeign({text, strcspn(text, "/\"\n")}))
    return original::handlePragma(preprocessor, introducer);
  // The callbacks must still see the directive.
  preprocessor.setPragmasEnabled(false);
  original::handlePragma(preprocessor, introducer);
  preprocessor.setPragmasEnabled(true);
  preprocessor.DiscardUntilEndOfDirective();
}

} // namespace cucc::cudafe::dialect
