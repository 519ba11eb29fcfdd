// Lists a side's function bodies and declarations, so that Merge.cpp can pair them with the other
// side's.
#include "cudafe/source/Rewrites.h"

using namespace clang;

namespace cucc::cudafe::source {
namespace {

class Outliner : public UserCodeVisitor {
public:
  explicit Outliner(Editor &editor) : UserCodeVisitor(editor), text(editor.text) {
    ShouldVisitTemplateInstantiations = false;
  }

  bool VisitFunctionDecl(FunctionDecl *function) override {
    std::optional<Span> span = function->doesThisDeclarationHaveABody() && !function->isDefaulted()
                                   ? editor.spanOf(function->getBody()->getSourceRange())
                                   : std::nullopt;
    if (!span)
      return true;
    CUDAFunctionTarget space = executionSpace(*function);
    std::string signature = nameOf(*function) + " " + function->getType().getAsString();
    // The bodies that begin in one macro invocation are told apart by their order.
    std::string place = text.chunkOf(span->first).place;
    place += "#" + std::to_string(bodiesAt[place]++);
    text.bodies.push_back({.place = place,
                           .signature = signature,
                           .span = *span,
                           .runsOnHost = !isDeviceOnly(*function),
                           .runsOnDevice = space != CUDAFunctionTarget::Host});
    if (!isLambdaCallOperator(function))
      addDeclaration(*function, signature, fingerprintOf(*function));
    return true;
  }

  bool VisitVarDecl(VarDecl *variable) override {
    if (variable->isFileVarDecl() && variable->isThisDeclarationADefinition())
      addDeclaration(*variable, nameOf(*variable), hashOf(variable->getSourceRange()));
    return true;
  }

  bool VisitTypedefNameDecl(TypedefNameDecl *alias) override {
    const TagDecl *defined = alias->getAnonDeclWithTypedefName();
    addDeclaration(*alias, nameOf(*alias),
                   defined ? fingerprintOf(*defined) : hashOf(alias->getSourceRange()));
    return true;
  }

  bool VisitTagDecl(TagDecl *type) override {
    if (type->isThisDeclarationADefinition() && type->getIdentifier())
      addDeclaration(*type, "type " + nameOf(*type), fingerprintOf(*type));
    return true;
  }

private:
  std::string nameOf(const NamedDecl &declaration) const {
    std::string name;
    llvm::raw_string_ostream stream(name);
    declaration.getNameForDiagnostic(stream, editor.ast.getPrintingPolicy(), /*Qualified=*/true);
    return name;
  }

  size_t hashOf(SourceRange range) const {
    std::optional<Span> span = editor.spanOf(range);
    return span ? text.hash(*span) : 0;
  }

  /// Hashes what must be equal for two bodies to share one head: the names of the parameters, and
  /// the member initialisers.
  size_t fingerprintOf(const FunctionDecl &function) const {
    llvm::hash_code fingerprint = 0;
    for (const ParmVarDecl *parameter : function.parameters())
      fingerprint = llvm::hash_combine(fingerprint, parameter->getName());
    if (const auto *constructor = dyn_cast<CXXConstructorDecl>(&function))
      for (const CXXCtorInitializer *initialiser : constructor->inits())
        if (initialiser->isWritten())
          fingerprint = llvm::hash_combine(fingerprint, hashOf(initialiser->getSourceRange()));
    return fingerprint;
  }

  size_t fingerprintOf(const TagDecl &type) const {
    const auto *record = dyn_cast<CXXRecordDecl>(&type);
    if (!record)
      return hashOf(type.getSourceRange());
    llvm::hash_code fingerprint = 0;
    for (const CXXBaseSpecifier &base : record->bases())
      fingerprint = llvm::hash_combine(fingerprint, hashOf(base.getSourceRange()));
    for (const FieldDecl *field : record->fields())
      fingerprint = llvm::hash_combine(fingerprint, hashOf(field->getSourceRange()));
    return fingerprint;
  }

  void addDeclaration(const NamedDecl &declaration, const std::string &key, size_t fingerprint) {
    const Decl *whole = declaration.getDescribedTemplate();
    std::optional<Span> span = editor.spanOf((whole ? whole : &declaration)->getSourceRange());
    if (!span || declaration.getParentFunctionOrMethod())
      return;
    const auto *function = dyn_cast<FunctionDecl>(&declaration);
    if (!function)
      span->last = editor.findAtSameDepth(span->last + 1, {tok::semi});
    text.declarations.push_back({.key = key,
                                 .name = nameOf(declaration),
                                 .span = *span,
                                 .fingerprint = fingerprint,
                                 .isDeviceFunction = function && isDeviceOnly(*function)});
  }

  Text &text;
  llvm::StringMap<unsigned> bodiesAt;
};

} // namespace

void outline(Editor &editor) { Outliner(editor).run(); }

void requireOwnCopy(Editor &editor, const FunctionDecl &function) {
  std::optional<unsigned> first = editor.pieceAt(function.getBody()->getBeginLoc());
  for (Body &body : editor.text.bodies)
    body.needsOwnCopy |= body.span.first == first;
}

} // namespace cucc::cudafe::source
