// Neither nvcc nor g++ knows the pragmas of Clang and of Microsoft's compiler. Clang would refuse a
// misplaced one, and obey the others: `#pragma comment(lib, "cublas.lib")` makes lld look for that
// file.
#include "cudafe/dialect/Hook.h"

#include <clang/Lex/Pragma.h>
#include <clang/Lex/Preprocessor.h>
#include <llvm/Support/Regex.h>

using namespace clang;

namespace cucc::cudafe::dialect {
namespace {

bool isForeign(StringRef directive) {
  static const llvm::Regex kForeign(
      "pragma[[:space:]]+(align|comment|float_control|ms_struct|options|STDC|"
      "clang[[:space:]]+(attribute|fp|loop|optimize|section))[[:>:]]");
  return kForeign.match(directive);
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
