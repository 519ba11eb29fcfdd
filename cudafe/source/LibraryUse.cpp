// System headers remain #includes in the output, so the C++ compiler reads them unedited, as host
// code. That works for cucc's own headers, which are written for this use, and for plain C++ in
// other system headers. This file refuses CUDA code in those other headers, and redirects the
// user's calls to the C library to the device's versions.
#include "cucc/device/math_tables.h"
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
  const VarDecl *variable = namedVariable(statement);
  return isPtx(statement) || (program.ownEffects(statement) & (kSuspends | kPolls)) ||
         (variable && variable->hasAttr<CUDASharedAttr>());
}

/// Whether cucc::libc has a device version of `function`.
bool hasDeviceVersion(const FunctionDecl &function, const Job &job) {
  if (!function.getIdentifier() || !isInToolkitHeader(function, job) ||
      !isInGlobalNamespace(function))
    return false;
  const DeclContext *scope = findToolkitNamespace(function.getASTContext(), "libc");
  return function.getName() == "printf" || !scope->lookup(function.getIdentifier()).empty();
}

/// Whether `function` is from the C math library, and C does not define its result exactly.
bool isInexactMath(const FunctionDecl &function) {
#define NAME(Result, name, parameters) #name,
  static constexpr StringRef kNames[] = {CUCC_C_MATH(NAME, double, )};
#undef NAME
  static constexpr StringRef kExact[] = {"ceil",      "copysign",  "fabs",      "fdim",  "floor",
                                         "fma",       "fmod",      "frexp",     "ldexp", "modf",
                                         "nearbyint", "nextafter", "remainder", "rint",  "round",
                                         "scalbln",   "scalbn",    "sqrt",      "trunc"};
  const DeclContext *scope = function.getDeclContext()->getRedeclContext();
  if (!function.getIdentifier() || !isInSystemHeader(function) ||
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

/// Redirects the library calls in `function`, and refuses inline PTX. For a template, `statements`
/// come from an instance, because a dependent call has no known callee.
void rewriteUserFunction(Editor &editor, const FunctionDecl &function,
                         ArrayRef<const Stmt *> statements) {
  if (function.isReplaceableGlobalAllocationFunction())
    editor.refuse(function.getLocation(), "a replacement for the device's new or delete");
  for (const Stmt *statement : statements) {
    if (isPtx(*statement)) {
      editor.refuse(statement->getBeginLoc(), "inline PTX");
    } else if (const auto *call = dyn_cast<CallExpr>(statement)) {
      if (const FunctionDecl *callee = call->getDirectCallee(); callee && isInexactMath(*callee))
        editor.replace(call->getCallee()->IgnoreParenImpCasts()->getSourceRange(),
                       "cucc::libc::" + callee->getName());
    } else if (const VarDecl *variable = namedVariable(*statement)) {
      // Each side has its own instance of a static local variable.
      if (variable->isStaticLocal() && !variable->getType().isConstQualified())
        requireOwnCopy(editor, *cast<FunctionDecl>(variable->getDeclContext()));
    } else if (const auto *name = dyn_cast<DeclRefExpr>(statement)) {
      const auto *callee = dyn_cast<FunctionDecl>(name->getDecl());
      std::optional<Span> span = editor.spanOf(name->getSourceRange());
      if (callee && span && hasDeviceVersion(*callee, editor.job)) {
        editor.replace(*span, "cucc::libc::" + callee->getName());
        requireOwnCopy(editor, function);
      }
    }
  }
}

} // namespace

void rewriteLibraryUse(Editor &editor, const DeviceProgram &program) {
  const SourceManager &sources = editor.ast.getSourceManager();
  llvm::DenseSet<SourceLocation> refused;
  for (const auto &[function, info] : program.functions) {
    if (info.isUserCode) {
      rewriteUserFunction(editor, *function, info.statements);
      continue;
    }
    if (isInToolkitHeader(*function, editor.job) || editor.pieceAt(function->getLocation()))
      continue;
    // Most calls are skipped here: a callee in the user's code has been translated, and a callee in
    // a library is checked by its own iteration of the outer loop.
    bool isCuda = llvm::any_of(info.statements, [&](const Stmt *statement) {
      const auto *call = dyn_cast<CallExpr>(statement);
      const FunctionDecl *callee = call ? call->getDirectCallee() : nullptr;
      bool isJudgedApart =
          isa<CallExpr, CXXConstructExpr>(statement) &&
          !(callee && (callee->getBuiltinID() || isInToolkitHeader(*callee, editor.job)));
      return !isJudgedApart && needsTranslation(*statement, program);
    });
    if ((isCuda || function->hasAttr<CUDAGlobalAttr>()) &&
        refused.insert(info.errorLocation).second)
      editor.refuse(info.errorLocation,
                    "the device code that this reaches in " +
                        sources.getFilename(sources.getExpansionLoc(function->getLocation())));
  }
}

} // namespace cucc::cudafe::source
