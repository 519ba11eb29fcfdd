// CUDA 12 removed the templates `texture` and `surface`, and newer programs may use those names
// themselves. So cucc keeps them in cucc::legacy, and looks there when ordinary lookup finds
// nothing.
#include "cudafe/dialect/Adapters.h"

#include <clang/Sema/ExternalSemaSource.h>
#include <clang/Sema/Lookup.h>

using namespace clang;

namespace cucc::cudafe::dialect {
namespace {

struct LegacyNames : ExternalSemaSource {
  bool LookupUnqualified(LookupResult &result, Scope *) override {
    const IdentifierInfo *name = result.getLookupName().getAsIdentifierInfo();
    if (!name || !(name->isStr("texture") || name->isStr("surface")) ||
        result.isForRedeclaration() || result.getLookupKind() != Sema::LookupOrdinaryName)
      return false;
    DeclContext *legacy = findToolkitNamespace(result.getSema().Context, "legacy");
    return legacy && result.getSema().LookupQualifiedName(result, legacy);
  }
};

} // namespace

void addTextureReferenceLookup(Sema &sema) {
  sema.addExternalSource(llvm::makeIntrusiveRefCnt<LegacyNames>());
}

bool isTextureReference(QualType type) {
  const CXXRecordDecl *record = type->getAsCXXRecordDecl();
  return record && isNamed(*record, {"texture", "surface"}) &&
         record->getDeclContext()->Equals(findToolkitNamespace(record->getASTContext(), "legacy"));
}

} // namespace cucc::cudafe::dialect
