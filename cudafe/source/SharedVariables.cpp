// A local __shared__ variable becomes a reference to the block's storage:
//
//   __shared__ float tile[16][16];   =>   float (&tile)[16][16] = CUCC_BLOCK_STORAGE(tile);
//
// A reference cannot be at namespace scope, be jumped over, or be used by a lambda that does not
// capture it. Then the declaration stays as a placeholder, and each use finds the storage:
//
//   tile[y][x]   =>   CUCC_IN_BLOCK(tile)[y][x]
#include "cudafe/source/Rewrites.h"

#include <map>

using namespace clang;

namespace cucc::cudafe::source {
namespace {

/// cucc/source/shared.h gives every variable this alignment, so only a greater alignment is written
/// to the output.
constexpr unsigned kDefaultAlignment = 16;

/// One declaration in the text, with all of its instances.
struct SharedVariable {
  const VarDecl *declaration = nullptr;
  std::vector<const DeclRefExpr *> uses;
  unsigned alignment = 0; ///< The most that an attribute asks for, in bytes.
  bool canBeReference = true;
};

/// Whether `variable` is in dynamic shared memory. As with nvcc, an `extern` variable that has a
/// size is allocated statically.
bool isDynamic(const VarDecl &variable) {
  const QualType type = variable.getType();
  return variable.hasExternalStorage() &&
         (type->isIncompleteType() || variable.getASTContext().getTypeSize(type) == 0);
}

bool jumpsOverDeclarations(ArrayRef<const Stmt *> statements, const VarDecl &variable,
                           const SourceManager &sources) {
  return llvm::any_of(statements, [&](const Stmt *statement) {
    if (isa<SwitchStmt>(statement))
      return sources.isPointWithin(variable.getLocation(), statement->getBeginLoc(),
                                   statement->getEndLoc());
    return isa<GotoStmt>(statement) &&
           sources.isBeforeInTranslationUnit(statement->getBeginLoc(), variable.getLocation());
  });
}

/// Returns the piece of `static` or `extern`, or else that of the closing semicolon.
unsigned findStorageClass(const Editor &editor, const VarDecl &variable) {
  return editor.findAtSameDepth(*editor.pieceAt(variable.getBeginLoc()),
                                {tok::kw_static, tok::kw_extern, tok::semi});
}

void declareAsReference(Editor &editor, const SharedVariable &shared, unsigned name) {
  const VarDecl &variable = *shared.declaration;
  if (unsigned keyword = findStorageClass(editor, variable); keyword < name)
    editor.replace(keyword, "");
  bool isArray = editor.kindOf(editor.next(name)) == tok::l_square;
  editor.wrap(name, Nesting::Storage, isArray ? "(&" : "&", isArray ? ")" : "");

  std::string storage = " = CUCC_BLOCK_STORAGE(" + variable.getName().str();
  if (isDynamic(variable))
    storage = " = CUCC_DYNAMIC_STORAGE(" + variable.getName().str();
  else if (shared.alignment > kDefaultAlignment)
    storage += ", " + std::to_string(shared.alignment);
  unsigned end = editor.findAtSameDepth(
      std::max(name, *editor.pieceAt(variable.getTypeSourceInfo()->getTypeLoc().getEndLoc())) + 1,
      {tok::comma, tok::semi});
  editor.wrap(end, Nesting::Statement, storage + ")");
}

void rewriteUses(Editor &editor, const SharedVariable &shared) {
  const VarDecl &variable = *shared.declaration;
  if (variable.isStaticLocal() &&
      editor.kindOf(findStorageClass(editor, variable)) != tok::kw_static)
    editor.wrap(variable.getBeginLoc(), Nesting::Statement, "static ");
  for (const DeclRefExpr *use : shared.uses)
    editor.wrap(use->getSourceRange(), Nesting::Storage,
                isDynamic(variable) ? "CUCC_DYNAMIC_STORAGE(" : "CUCC_IN_BLOCK(", ")");
}

} // namespace

void rewriteSharedVariables(Editor &editor, const DeviceProgram &program) {
  const SourceManager &sources = editor.ast.getSourceManager();
  std::map<unsigned, SharedVariable> variables; // By the piece of its name.
  for (const auto &[function, info] : program.userFunctions())
    for (const Stmt *statement : info.statements) {
      const VarDecl *variable = namedVariable(*statement);
      if (!variable || !variable->hasAttr<CUDASharedAttr>())
        continue;
      const auto *use = cast<DeclRefExpr>(statement);
      std::optional<unsigned> name = editor.pieceAt(variable->getLocation());
      const bool isStaticExtern = variable->hasExternalStorage() && !isDynamic(*variable);
      if (!name || (isStaticExtern && editor.ast.getLangOpts().GPURelocatableDeviceCode)) {
        editor.refuse(use->getLocation(),
                      "a __shared__ variable of another unit or a system header");
        continue;
      }
      if (!variable->getIdentifier()) {
        editor.refuse(variable->getLocation(), "an anonymous __shared__ union");
        continue;
      }
      SharedVariable &shared = variables[*name];
      shared.declaration = variable;
      shared.uses.push_back(use);
      shared.alignment = std::max(shared.alignment, variable->getMaxAlignment() / 8);
      shared.canBeReference &= variable->getLexicalDeclContext() == function && !isStaticExtern;
      if (shared.canBeReference && shared.uses.size() == 1)
        shared.canBeReference = !jumpsOverDeclarations(info.statements, *variable, sources);
      requireOwnCopy(editor, *function);
    }

  // The variables of one declaration share its storage class, so if one must stay a placeholder,
  // all must.
  llvm::DenseSet<SourceLocation> placeholders;
  for (const SharedVariable &shared : llvm::make_second_range(variables))
    if (!shared.canBeReference)
      placeholders.insert(shared.declaration->getBeginLoc());
  for (const auto &[name, shared] : variables)
    if (placeholders.contains(shared.declaration->getBeginLoc()))
      rewriteUses(editor, shared);
    else
      declareAsReference(editor, shared, name);
}

} // namespace cucc::cudafe::source
