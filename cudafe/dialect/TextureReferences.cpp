// CUDA 12 removed the types of texture and surface references, and newer programs may use their
// names themselves. So cucc keeps them in cucc::legacy, and looks there when ordinary lookup finds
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
    if (!name || result.isForRedeclaration() ||
        !llvm::is_contained({Sema::LookupOrdinaryName, Sema::LookupTagName},
                            result.getLookupKind()) ||
        !llvm::is_contained<StringRef>(
            {"texture", "textureReference", "surface", "surfaceReference"}, name->getName()) ||
        // `struct texture` names a class of the program's, which it may define later.
        (result.getLookupKind() == Sema::LookupTagName && !name->getName().ends_with("Reference")))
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
