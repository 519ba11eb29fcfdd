#include "cudafe/dialect/Dialect.h"
#include "cudafe/source/Rewrites.h"
#include "cudafe/source/UserCodeVisitor.h"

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
    CUDAFunctionTarget space = dialect::executionSpace(*function);
    std::string signature = nameOf(*function) + " " + function->getType().getAsString();
    // The bodies that begin in one macro invocation are told apart by their order.
    std::string place = text.units[text.pieces[span->first].unit].place;
    place += "#" + std::to_string(bodiesAt[place]++);
    text.bodies.push_back({.place = place,
                           .signature = signature,
                           .span = *span,
                           .runsOnHost = !dialect::isDeviceOnly(*function),
                           .runsOnDevice = space != CUDAFunctionTarget::Host});
    if (!isLambdaCallOperator(function))
      addEntity(*function, signature, shapeOf(*function));
    return true;
  }

  bool VisitVarDecl(VarDecl *variable) override {
    if (variable->isFileVarDecl() && variable->isThisDeclarationADefinition())
      addEntity(*variable, nameOf(*variable), hashOf(variable->getSourceRange()));
    return true;
  }

  bool VisitTypedefNameDecl(TypedefNameDecl *alias) override {
    const TagDecl *defined = alias->getAnonDeclWithTypedefName();
    addEntity(*alias, nameOf(*alias),
              defined ? shapeOf(*defined) : hashOf(alias->getSourceRange()));
    return true;
  }

  bool VisitTagDecl(TagDecl *type) override {
    if (type->isThisDeclarationADefinition() && type->getIdentifier())
      addEntity(*type, "type " + nameOf(*type), shapeOf(*type));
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

  /// What a body depends on, or comes with: the names of the parameters, and member initialisers.
  size_t shapeOf(const FunctionDecl &function) const {
    llvm::hash_code shape = 0;
    for (const ParmVarDecl *parameter : function.parameters())
      shape = llvm::hash_combine(shape, parameter->getName());
    if (const auto *constructor = dyn_cast<CXXConstructorDecl>(&function))
      for (const CXXCtorInitializer *initialiser : constructor->inits())
        if (initialiser->isWritten())
          shape = llvm::hash_combine(shape, hashOf(initialiser->getSourceRange()));
    return shape;
  }

  size_t shapeOf(const TagDecl &type) const {
    const auto *record = dyn_cast<CXXRecordDecl>(&type);
    if (!record)
      return hashOf(type.getSourceRange());
    llvm::hash_code shape = 0;
    for (const CXXBaseSpecifier &base : record->bases())
      shape = llvm::hash_combine(shape, hashOf(base.getSourceRange()));
    for (const FieldDecl *field : record->fields())
      shape = llvm::hash_combine(shape, hashOf(field->getSourceRange()));
    return shape;
  }

  void addEntity(const NamedDecl &declaration, const std::string &key, size_t shape) {
    const Decl *whole = declaration.getDescribedTemplate();
    std::optional<Span> span = editor.spanOf((whole ? whole : &declaration)->getSourceRange());
    if (!span || declaration.getParentFunctionOrMethod())
      return;
    const auto *function = dyn_cast<FunctionDecl>(&declaration);
    if (!function)
      span->last = editor.findAtSameDepth(span->last + 1, {tok::semi});
    text.entities.push_back({.key = key,
                             .name = nameOf(declaration),
                             .span = *span,
                             .shape = shape,
                             .isDeviceFunction = function && dialect::isDeviceOnly(*function)});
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
