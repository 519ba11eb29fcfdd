// System headers stay includes, so a C++ compiler reads them as host code, unedited. That serves
// for cucc's own headers, which are written for it, and for plain C++ in any other.
#include "cucc/device/math_tables.h"
#include "cudafe/dialect/Dialect.h"
#include "cudafe/source/Rewrites.h"

using namespace clang;

namespace cucc::cudafe::source {
namespace {

bool isPtx(const Stmt &statement) {
  const auto *assembly = dyn_cast<GCCAsmStmt>(&statement);
  return assembly && (!StringRef(assembly->getAsmString()).trim().empty() ||
                      assembly->getNumInputs() + assembly->getNumOutputs() != 0);
}

bool needsTranslation(const Stmt &statement, const DeviceProgram &program) {
  const auto *name = dyn_cast<DeclRefExpr>(&statement);
  return isPtx(statement) || (program.ownEffects(statement) & (kSuspends | kPolls)) ||
         (name && name->getDecl()->hasAttr<CUDASharedAttr>());
}

/// The functions that cucc::libc has a device version of.
bool hasDeviceVersion(const FunctionDecl &function, const SourceManager &sources) {
  if (!function.getIdentifier() || !dialect::isInToolkitHeader(sources, function.getLocation()) ||
      !function.getDeclContext()->getRedeclContext()->isTranslationUnit())
    return false;
  ASTContext &ast = function.getASTContext();
  const DeclContext *scope = dialect::findToolkitNamespace(ast, "libc");
  return function.getName() == "printf" || !scope->lookup(function.getIdentifier()).empty();
}

/// The functions of the C math library whose results C does not fix.
bool isInexactMath(const FunctionDecl &function, const SourceManager &sources) {
#define NAME(Result, name, parameters) #name,
  static constexpr StringRef kNames[] = {CUCC_C_MATH(NAME, double, )};
#undef NAME
  static constexpr StringRef kExact[] = {"ceil",      "copysign",  "fabs",      "fdim",  "floor",
                                         "fma",       "fmod",      "frexp",     "ldexp", "modf",
                                         "nearbyint", "nextafter", "remainder", "rint",  "round",
                                         "scalbln",   "scalbn",    "sqrt",      "trunc"};
  const DeclContext *scope = function.getDeclContext()->getRedeclContext();
  if (!function.getIdentifier() || !sources.isInSystemHeader(function.getLocation()) ||
      !(scope->isTranslationUnit() || scope->isStdNamespace()) ||
      !llvm::all_of(function.parameters(), [](const ParmVarDecl *parameter) {
        return parameter->getType()->isScalarType();
      }))
    return false;
  StringRef name = function.getName();
  if (!llvm::is_contained(kNames, name))
    name.consume_back("f");
  return llvm::is_contained(kNames, name) && !llvm::is_contained(kExact, name);
}

/// A call in a template may name no function until it is instantiated, so instances are looked at.
void rewriteUsersFunction(Editor &editor, const FunctionDecl &function,
                          ArrayRef<const Stmt *> statements) {
  for (const Stmt *statement : statements) {
    if (isPtx(*statement))
      editor.refuse(statement->getBeginLoc(), "inline PTX");
    if (const auto *call = dyn_cast<CallExpr>(statement)) {
      const FunctionDecl *callee = call->getDirectCallee();
      std::optional<Span> span =
          editor.spanOf(call->getCallee()->IgnoreParenImpCasts()->getSourceRange());
      if (callee && span && isInexactMath(*callee, editor.ast.getSourceManager()))
        editor.replace(*span, "cucc::libc::" + callee->getName());
    }
    const auto *name = dyn_cast<DeclRefExpr>(statement);
    if (!name)
      continue;
    const auto *callee = dyn_cast<FunctionDecl>(name->getDecl());
    const auto *variable = dyn_cast<VarDecl>(name->getDecl());
    std::optional<Span> span = editor.spanOf(name->getSourceRange());
    if (callee && span && hasDeviceVersion(*callee, editor.ast.getSourceManager())) {
      editor.replace(*span, "cucc::libc::" + callee->getName());
      requireOwnCopy(editor, function);
    } else if (variable && variable->isStaticLocal() && !variable->getType().isConstQualified()) {
      requireOwnCopy(editor, *cast<FunctionDecl>(variable->getDeclContext()));
    }
  }
}

} // namespace

void rewriteLibraryUse(Editor &editor, const DeviceProgram &program) {
  const SourceManager &sources = editor.ast.getSourceManager();
  llvm::DenseSet<SourceLocation> refused;
  for (const auto &[function, facts] : program.functions) {
    if (facts.isUsers) {
      rewriteUsersFunction(editor, *function, facts.statements);
      continue;
    }
    if (dialect::isInToolkitHeader(sources, function->getLocation()) ||
        editor.pieceAt(function->getLocation()))
      continue;
    // What it passes on to the user's own functions has been translated there.
    bool isCuda = llvm::any_of(facts.statements, [&](const Stmt *statement) {
      const auto *call = dyn_cast<CallExpr>(statement);
      const FunctionDecl *callee = call ? call->getDirectCallee() : nullptr;
      bool staysOutside = isa<CallExpr, CXXConstructExpr>(statement) &&
                          !(callee && (callee->getBuiltinID() ||
                                       dialect::isInToolkitHeader(sources, callee->getLocation())));
      return !staysOutside && needsTranslation(*statement, program);
    });
    if ((isCuda || function->hasAttr<CUDAGlobalAttr>()) && refused.insert(facts.blame).second)
      editor.refuse(facts.blame,
                    "the device code that this reaches in " +
                        sources.getFilename(sources.getExpansionLoc(function->getLocation())));
  }
}

} // namespace cucc::cudafe::source
