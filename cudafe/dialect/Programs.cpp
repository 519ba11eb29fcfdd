// The rules of NVRTC, whose programs are in memory, have no host code, and have no C or C++
// library.
//
// A program's #include is looked up first among the headers in memory, by its exact name, and then
// on disk: beside the including file, in the directories of -I, and in the toolkit. The toolkit's
// own headers see none of the program's.
#include "cudafe/dialect/Hook.h"

#include <clang/AST/ASTLambda.h>
#include <clang/AST/DeclFriend.h>
#include <clang/Lex/HeaderSearch.h>
#include <clang/Sema/ExternalSemaSource.h>
#include <clang/Sema/Lookup.h>

using namespace clang;

namespace cucc::cudafe::dialect {
namespace {

/// Gives the toolkit's headers the integer typedefs, such as uint32_t. They cannot be global,
/// because a program may declare them as it likes.
struct IntegerNames : ExternalSemaSource {
  bool LookupUnqualified(LookupResult &result, Scope *) override {
    Sema &sema = result.getSema();
    if (result.isForRedeclaration() || result.getLookupKind() != Sema::LookupOrdinaryName ||
        !isInToolkitHeader(sema.SourceMgr, sema.SourceMgr.getSpellingLoc(result.getNameLoc()),
                           Session::current().job))
      return false;
    DeclContext *integers = findToolkitNamespace(sema.Context, "integers");
    return integers && sema.LookupQualifiedName(result, integers);
  }
};

bool namesDeviceSpace(const Decl &declaration) {
  return hasWritten<CUDAGlobalAttr, CUDADeviceAttr, CUDAConstantAttr, CUDASharedAttr>(declaration);
}

bool needsSpace(const FunctionDecl &function) {
  return !isLambdaCallOperator(&function) && !isa<CXXDeductionGuideDecl>(function);
}

/// A constant needs no space. Clang puts it on the device by itself, and then also folds it.
bool needsSpace(const VarDecl &variable) {
  return variable.isFileVarDecl() &&
         !variable.getASTContext().getBaseElementType(variable.getType()).isConstQualified();
}

bool isHostEntity(const Decl &entity) {
  if (!entity.isFirstDecl() || namesDeviceSpace(entity))
    return false;
  // A prototype of one of the toolkit's C functions has lost its __device__ by now.
  if (const auto *function = dyn_cast<FunctionDecl>(&entity))
    return needsSpace(*function) && !function->isDefaulted() && !function->isDeleted() &&
           (!function->isExternC() || function->hasBody()) &&
           function->getTemplateSpecializationKind() == TSK_Undeclared &&
           !function->getDependentSpecializationInfo();
  const auto *variable = dyn_cast<VarDecl>(&entity);
  return variable && needsSpace(*variable) && !variable->isTemplated() &&
         variable->getTemplateSpecializationKind() == TSK_Undeclared;
}

} // namespace

void addIntegerLookup(Sema &sema) {
  if (Session::current().job.program)
    sema.addExternalSource(llvm::makeIntrusiveRefCnt<IntegerNames>());
}

void applyDefaultSpace(Decl &declaration) {
  const Job &job = Session::current().job;
  if (!job.program || !job.program->defaultsToDevice || namesDeviceSpace(declaration) ||
      hasWritten<CUDAHostAttr>(declaration) || isInToolkitHeader(declaration, job))
    return;
  const auto *function = dyn_cast<FunctionDecl>(&declaration);
  const auto *variable = dyn_cast<VarDecl>(&declaration);
  if ((function && needsSpace(*function)) ||
      (variable && (needsSpace(*variable) || variable->hasExternalStorage())))
    declaration.addAttr(
        CUDADeviceAttr::Create(declaration.getASTContext(), declaration.getLocation()));
}

void rejectHostCode(const DeclContext &scope) {
  // Loading the precompiled prelude's declarations would take longer than most compilations.
  for (const Decl *member : scope.noload_decls()) {
    if (const auto *befriended = dyn_cast<FriendDecl>(member))
      member = befriended->getFriendDecl();
    if (const auto *pattern = dyn_cast_if_present<TemplateDecl>(member))
      member = pattern->getTemplatedDecl();
    if (!member || member->isImplicit() || isInSystemHeader(*member))
      continue;
    if (isHostEntity(*member))
      report(member->getASTContext().getDiagnostics(), member->getLocation(),
             "%0 is a host %select{variable|function}1, and host %select{variables|functions}1 are "
             "not allowed in JIT mode; declare it __device__%select{, or pass -default-device|}2")
          << cast<NamedDecl>(member) << isa<FunctionDecl>(member)
          << hasWritten<CUDAHostAttr>(*member);
    else if (isa<NamespaceDecl, LinkageSpecDecl, RecordDecl>(member))
      rejectHostCode(*cast<DeclContext>(member));
  }
}

using Includers = ArrayRef<std::pair<OptionalFileEntryRef, DirectoryEntryRef>>;

CUCC_HOOK(OptionalFileEntryRef, lookupFile, HeaderSearch &search, StringRef name,
          SourceLocation location, bool isAngled, ConstSearchDirIterator from,
          ConstSearchDirIterator *current, Includers includers, SmallVectorImpl<char> *searchPath,
          SmallVectorImpl<char> *relativePath, Module *requesting,
          ModuleMap::KnownHeader *suggested, bool *isMapped, bool *isFramework, bool skipsCache,
          bool buildsSystemModule, bool opensFile, bool cachesFailures) {
  const auto find = [&](StringRef path) {
    return original::lookupFile(search, path, location, isAngled, from, current, includers,
                                searchPath, relativePath, requesting, suggested, isMapped,
                                isFramework, skipsCache, buildsSystemModule, opensFile,
                                cachesFailures);
  };
  const Session &session = Session::current();
  const Job &job = session.job;
  if (!job.program)
    return find(name);

  const Preprocessor &preprocessor = session.sema->getPreprocessor();
  const SourceManager &sources = preprocessor.getSourceManager();
  if (isAngled && isInToolkitHeader(sources, location, job)) {
    const std::string toolkit = job.prefix + "/include/";
    for (const char *folder : {"", "cccl/"})
      if (OptionalFileEntryRef ours = find(toolkit + folder + name.str()))
        return ours;
    // Our headers need only a few types of the C library's.
    return preprocessor.isParsingIfOrElifDirective() ? std::nullopt
                                                     : find(toolkit + "cucc/nvrtc/types.h");
  }
  if (!from && job.program->headers.contains(name.str()) &&
      !isInToolkitHeader(sources, location, job))
    return search.getFileMgr().getOptionalFileRef(name);
  if (!job.program->searchesBesideSource && sources.isWrittenInMainFile(location))
    includers = {};
  return find(name);
}

} // namespace cucc::cudafe::dialect
