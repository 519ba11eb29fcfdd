// Clang's own PrecompiledPreamble cannot serve: it does not run the dialect's action, and it is
// tied to the name and the comments of one main file.
#include "cudafe/frontend/Preamble.h"

#include "cudafe/dialect/Dialect.h"

#include <clang/Sema/SemaConsumer.h>
#include <clang/Sema/TemplateInstCallback.h>
#include <clang/Serialization/ASTReader.h>
#include <clang/Serialization/ASTWriter.h>
#include <llvm/Support/xxhash.h>

using namespace clang;
namespace vfs = llvm::vfs;

namespace cucc::cudafe {
namespace {

struct PrecompilationFinisher : ASTConsumer {
  void HandleTranslationUnit(ASTContext &context) override {
    // A program looks only at the declarations that it parses itself.
    dialect::rejectHostCode(*context.getTranslationUnitDecl());
    // Clang lists every function as a place to search for deferred diagnostics, and would load them
    // all for each program. One that is emitted only when it is used is no such place.
    dialect::Session::current().sema->DeclsToCheckForDeferredDiags.remove_if([](const Decl *entry) {
      const auto *function = dyn_cast<FunctionDecl>(entry);
      return function && !function->hasAttr<CUDAGlobalAttr>() &&
             (function->isInlined() || function->isDependentContext());
    });
  }
};

/// Records the paths outside the prefix that Clang asks about.
class RecordingFileSystem : public vfs::ProxyFileSystem {
public:
  RecordingFileSystem(IntrusiveRefCntPtr<vfs::FileSystem> files, std::set<std::string> &paths)
      : ProxyFileSystem(std::move(files)), paths(paths) {}

  llvm::ErrorOr<vfs::Status> status(const Twine &path) override {
    record(path.str());
    return ProxyFileSystem::status(path);
  }

  llvm::ErrorOr<std::unique_ptr<vfs::File>> openFileForRead(const Twine &path) override {
    record(path.str());
    return ProxyFileSystem::openFileForRead(path);
  }

  /// Clang's writer would make the name of a header in memory absolute. A later #include would then
  /// take it for another file, and disobey its #pragma once.
  std::error_code makeAbsolute(SmallVectorImpl<char> &) const override { return {}; }

private:
  void record(std::string path) {
    if (!path.starts_with(dialect::Session::current().job.prefix + "/"))
      paths.insert(std::move(path));
  }

  std::set<std::string> &paths;
};

/// Whether an error waits for a function to be used or a template to be instantiated.
bool hasPendingErrors(const Sema &sema) {
  return !sema.TemplateInstCallbacks.empty() ||
         llvm::any_of(sema.DeviceDeferredDiags,
                      [](const auto &errors) { return !errors.second.empty(); });
}

class PreambleWriter : public PCHGenerator {
public:
  PreambleWriter(CompilerInstance &compiler, Preamble &preamble)
      : PCHGenerator(compiler.getPreprocessor(), compiler.getModuleCache(), /*OutputFile=*/"",
                     /*isysroot=*/"", std::make_shared<PCHBuffer>(), compiler.getCodeGenOpts(),
                     /*Extensions=*/{}, /*AllowASTWithErrors=*/false, /*IncludeTimestamps=*/false),
        preamble(preamble) {}

  void HandleTranslationUnit(ASTContext &context) override {
    const dialect::Session &session = dialect::Session::current();
    if (hasPendingErrors(*session.sema))
      return;
    PCHGenerator::HandleTranslationUnit(context);
    if (!isComplete())
      return;
    preamble.precompiled.assign(getPCH().begin(), getPCH().end());
    preamble.counter = session.sema->getPreprocessor().getCounterValue();
    llvm::append_range(preamble.possibleTypes, session.templates.possibleTypes);
    for (const auto &[use, scope] : session.templates.operatorScopes)
      preamble.operatorScopes.emplace_back(use,
                                           getWriter().getDeclID(cast<Decl>(scope)).getRawValue());
    preamble.silencesWarnings = session.silencesWarnings;
    preamble.hasUncapturedConstants = session.hasUncapturedConstants;
  }

private:
  Preamble &preamble;
};

struct PreambleAction : GeneratePCHAction {
  explicit PreambleAction(Preamble &preamble) : preamble(preamble) {}

  bool BeginInvocation(CompilerInstance &compiler) override {
    compiler.setVirtualFileSystem(llvm::makeIntrusiveRefCnt<RecordingFileSystem>(
        compiler.getVirtualFileSystemPtr(), preamble.paths));
    compiler.getLangOpts().PCHInstantiateTemplates =
        dialect::Session::current().job.program->instantiatesInPreamble;
    return true;
  }

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &compiler, StringRef) override {
    return chain(createPrecompilationFinisher(),
                 std::make_unique<PreambleWriter>(compiler, preamble));
  }

  Preamble &preamble;
};

} // namespace

std::shared_ptr<Preamble> parsePreamble(Compilation &compilation) {
  auto preamble = std::make_shared<Preamble>();
  compilation.run(std::make_unique<PreambleAction>(*preamble));
  if (compilation.diagnostics.hasErrors() || preamble->precompiled.empty())
    return nullptr;
  preamble->hashOfFiles = hashFiles(preamble->paths);
  preamble->hashOfText = llvm::xxh3_64bits(compilation.job.program->text);
  return preamble;
}

uint64_t hashFiles(const std::set<std::string> &paths) {
  llvm::hash_code hash{0};
  for (const std::string &path : paths) {
    const auto file = llvm::MemoryBuffer::getFile(path);
    hash = llvm::hash_combine(hash, file ? llvm::xxh3_64bits((*file)->getBuffer())
                                         : uint64_t(file.getError().value()));
  }
  return hash;
}

void restoreSession(const Preamble &preamble, CompilerInstance &compiler) {
  compiler.getPreprocessor().setCounterValue(preamble.counter);
  ASTReader &reader = *compiler.getASTReader();
  serialization::ModuleFile &file = reader.getModuleManager().getPrimaryModule();
  dialect::Session &session = dialect::Session::current();
  for (SourceLocation name : preamble.possibleTypes)
    session.templates.possibleTypes.insert(reader.TranslateSourceLocation(file, name));
  for (const auto &[use, scope] : preamble.operatorScopes)
    session.templates.operatorScopes[reader.TranslateSourceLocation(file, use)] =
        cast<DeclContext>(reader.GetLocalDecl(file, LocalDeclID::get(reader, file, scope)));
  session.silencesWarnings = preamble.silencesWarnings;
  session.hasUncapturedConstants = preamble.hasUncapturedConstants;
}

std::unique_ptr<ASTConsumer> createPrecompilationFinisher() {
  return std::make_unique<PrecompilationFinisher>();
}

} // namespace cucc::cudafe
