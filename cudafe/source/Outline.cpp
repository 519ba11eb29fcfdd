// Lists a side's function bodies and declarations, so that Merge.cpp can pair them with the other
// side's.
#include "cudafe/source/Rewrites.h"

#include <clang/AST/ASTLambda.h>

using namespace clang;

namespace cucc::cudafe::source {
namespace {

std::string nameOf(const NamedDecl &declaration) {
  std::string name;
  llvm::raw_string_ostream stream(name);
  declaration.getNameForDiagnostic(stream, declaration.getASTContext().getPrintingPolicy(),
                                   /*Qualified=*/true);
  return name;
}

size_t hashOf(const Editor &editor, SourceRange range) {
  std::optional<Span> span = editor.spanOf(range);
  return span ? editor.text.hash(*span) : 0;
}

/// Hashes the parts of `declaration` that must be equal for the two sides to share its text. For a
/// function these are the parameter names and member initialisers, and for a class the bases and
/// fields.
size_t fingerprintOf(const Editor &editor, const Decl &declaration) {
  llvm::hash_code fingerprint = 0;
  const auto add = [&](auto part) { fingerprint = llvm::hash_combine(fingerprint, part); };
  if (const auto *function = dyn_cast<FunctionDecl>(&declaration)) {
    for (const ParmVarDecl *parameter : function->parameters())
      add(parameter->getName());
    if (const auto *constructor = dyn_cast<CXXConstructorDecl>(function))
      for (const CXXCtorInitializer *initialiser : constructor->inits())
        if (initialiser->isWritten())
          add(hashOf(editor, initialiser->getSourceRange()));
    return fingerprint;
  }
  if (const auto *record = dyn_cast<CXXRecordDecl>(&declaration)) {
    for (const CXXBaseSpecifier &base : record->bases())
      add(hashOf(editor, base.getSourceRange()));
    for (const FieldDecl *field : record->fields())
      add(hashOf(editor, field->getSourceRange()));
    return fingerprint;
  }
  const auto *alias = dyn_cast<TypedefNameDecl>(&declaration);
  const TagDecl *defined = alias ? alias->getAnonDeclWithTypedefName() : nullptr;
  return defined ? fingerprintOf(editor, *defined) : hashOf(editor, declaration.getSourceRange());
}

void addDeclaration(Editor &editor, const NamedDecl &declaration, const std::string &key) {
  const Decl *whole = declaration.getDescribedTemplate();
  std::optional<Span> span = editor.spanOf((whole ? whole : &declaration)->getSourceRange());
  if (!span || declaration.getParentFunctionOrMethod())
    return;
  const auto *function = dyn_cast<FunctionDecl>(&declaration);
  if (!function)
    span->last = editor.findAtSameDepth(span->last + 1, {tok::semi});
  editor.text.declarations.push_back({.key = key,
                                      .name = nameOf(declaration),
                                      .span = *span,
                                      .fingerprint = fingerprintOf(editor, declaration),
                                      .isDeviceFunction = function && isDeviceOnly(*function)});
}

/// Records the body and the declaration of `function`. `bodiesAt` counts the bodies that begin in
/// each chunk, so that several bodies from one macro invocation are distinguished by their order.
void addFunction(Editor &editor, const FunctionDecl &function,
                 llvm::StringMap<unsigned> &bodiesAt) {
  std::optional<Span> span = editor.spanOf(function.getBody()->getSourceRange());
  if (!span)
    return;
  const std::string signature = nameOf(function) + " " + function.getType().getAsString();
  const std::string &place = editor.text.chunkOf(span->first).place;
  editor.text.bodies.push_back(
      {.place = place + "#" + std::to_string(bodiesAt[place]++),
       .signature = signature,
       .span = *span,
       .runsOnHost = !isDeviceOnly(function),
       .runsOnDevice = executionSpace(function) != CUDAFunctionTarget::Host});
  if (!isLambdaCallOperator(&function))
    addDeclaration(editor, function, signature);
}

} // namespace

void outline(Editor &editor) {
  const UserCode code = findUserCode(editor, /*withInstances=*/false);
  llvm::StringMap<unsigned> bodiesAt;
  for (const auto *declaration : only<NamedDecl>(code.declarations)) {
    const auto *function = dyn_cast<FunctionDecl>(declaration);
    const auto *variable = dyn_cast<VarDecl>(declaration);
    const auto *type = dyn_cast<TagDecl>(declaration);
    if (function && function->doesThisDeclarationHaveABody() && !function->isDefaulted())
      addFunction(editor, *function, bodiesAt);
    else if (type && type->isThisDeclarationADefinition() && type->getIdentifier())
      addDeclaration(editor, *type, "type " + nameOf(*type));
    else if (isa<TypedefNameDecl>(declaration) ||
             (variable && variable->isFileVarDecl() && variable->isThisDeclarationADefinition()))
      addDeclaration(editor, *declaration, nameOf(*declaration));
  }
}

void requireOwnCopy(Editor &editor, const FunctionDecl &function) {
  std::optional<unsigned> first = editor.pieceAt(function.getBody()->getBeginLoc());
  for (Body &body : editor.text.bodies)
    body.needsOwnCopy |= body.span.first == first;
}

} // namespace cucc::cudafe::source
