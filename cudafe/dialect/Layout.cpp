// The alignments and layouts in which Clang would silently differ from nvcc.
#include "cudafe/dialect/Hook.h"

using namespace clang;

namespace cucc::cudafe::dialect {
namespace {

/// A packed class does not pack a member whose class is neither POD nor packed. Clang forgets that
/// rule for an array.
void keepAlignmentOfArray(ASTContext &context, FieldDecl &field) {
  const QualType type = field.getType();
  const CXXRecordDecl *element = type->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
  if (!type->isArrayType() || type->isDependentType() || field.isInvalidDecl() || !element ||
      element->isPOD() || element->hasAttr<PackedAttr>() || field.hasAttr<PackedAttr>())
    return;
  Expr *bytes = IntegerLiteral::Create(
      context, llvm::APInt(32, context.getTypeAlignInChars(type).getQuantity()), context.IntTy, {});
  field.addAttr(AlignedAttr::CreateImplicit(context, /*IsAlignmentExpr=*/true, bytes, {},
                                            AlignedAttr::GNU_aligned));
}

} // namespace

void applyAlignmentOfType(Sema &sema, Scope *scope, Decl &declaration,
                          const Declarator &declarator) {
  if (!isa<FieldDecl, VarDecl>(declaration) || isa<ParmVarDecl>(declaration))
    return;
  SmallVector<ParsedAttr *> alignments;
  const auto collect = [&](const ParsedAttributesView &attributes, bool takesAlignas) {
    for (const ParsedAttr &attribute : attributes)
      if (attribute.getKind() == ParsedAttr::AT_Aligned && attribute.isStandardAttributeSyntax() &&
          (takesAlignas || !attribute.isAlignas()))
        alignments.push_back(const_cast<ParsedAttr *>(&attribute));
  };
  // Only nvcc's host side obeys `float alignas(16) a`.
  collect(declarator.getDeclSpec().getAttributes(), !sema.getLangOpts().CUDAIsDevice);
  // The chunks begin at the name. Those after a pointer's describe what it points to.
  for (const DeclaratorChunk &chunk : declarator.type_objects()) {
    collect(chunk.getAttrs(), /*takesAlignas=*/true);
    if (chunk.Kind != DeclaratorChunk::Array)
      break;
  }
  for (ParsedAttr *alignment : alignments) {
    // The parser has refused those after a type, and must still ignore them for the next name.
    const bool wasRefused = alignment->isInvalid();
    alignment->setInvalid(false);
    ParsedAttributesView alone;
    alone.addAtEnd(alignment);
    sema.ProcessDeclAttributeList(scope, &declaration, alone);
    alignment->setInvalid(wasRefused);
  }
}

CUCC_HOOK(void, actOnFields, Sema &sema, Scope *scope, SourceLocation location, Decl *record,
          ArrayRef<Decl *> fields, SourceLocation open, SourceLocation close,
          const ParsedAttributesView &attributes) {
  if (record && (record->hasAttr<PackedAttr>() || attributes.hasAttribute(ParsedAttr::AT_Packed)))
    for (Decl *member : fields)
      if (auto *field = dyn_cast<FieldDecl>(member))
        keepAlignmentOfArray(sema.Context, *field);
  original::actOnFields(sema, scope, location, record, fields, open, close, attributes);
}

} // namespace cucc::cudafe::dialect
