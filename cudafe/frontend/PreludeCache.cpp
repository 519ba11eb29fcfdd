// Using a precompiled prelude must not change the compiler's output. Three rules ensure that:
//   - The file's name is a hash of cucc's build ID and of every option except the user's include
//     directories.
//   - The file is not used if one of those directories could hide a system header.
//   - Clang checks that the headers in the file are unchanged.
//
// The file holds code that ends up in the user's program, so it is read only if no other user can
// have written it.
//
// Each compilation instantiates the prelude's templates anew. Clang's PCHInstantiateTemplates would
// save that time, but functions would then be emitted in another order than without the cache.
#include "cudafe/frontend/PreludeCache.h"

#include <clang/Lex/HeaderSearchOptions.h>
#include <clang/Lex/PreprocessorOptions.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Object/BuildID.h>
#include <llvm/Object/ObjectFile.h>
#include <llvm/Support/CachePruning.h>
#include <llvm/Support/MD5.h>
#include <llvm/Support/Process.h>

#include <cstdio>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

using namespace clang;
namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

namespace cucc::cudafe {
namespace {

/// The limit on the size of the directory, which docs/dialect.md promises.
constexpr uint64_t kCacheBytes = 256 << 20;

using Entry = HeaderSearchOptions::Entry;

std::string cacheDirectory() {
  SmallString<128> directory;
  if (std::optional<std::string> named = llvm::sys::Process::GetEnv("CUCC_CACHE_DIR"))
    directory = *named;
  else if (getenv("HOME") || getenv("XDG_CACHE_HOME"))
    if (path::cache_directory(directory))
      path::append(directory, "cucc");
  return directory.empty() ? "" : (directory + "/prelude").str();
}

bool mayHideSystemHeader(const Entry &user, ArrayRef<Entry> system) {
  if (llvm::any_of(system, [&](const Entry &each) { return fs::equivalent(user.Path, each.Path); }))
    return user.Group == frontend::System; // -isystem would reorder them, and -I does not.
  std::error_code error;
  for (fs::directory_iterator file(user.Path, error), end; file != end && !error;
       file.increment(error))
    for (const Entry &each : system)
      if (fs::exists(each.Path + "/" + path::filename(file->path())))
        return true;
  return false;
}

/// Removes the user's include directories from `search`. Returns false if one of them might change
/// which headers the prelude finds.
bool dropUsersDirectories(HeaderSearchOptions &search, StringRef prefix) {
  std::vector<Entry> user, system;
  bool pastUsers = false;
  for (const Entry &entry : search.UserEntries) {
    pastUsers |= entry.Path == (prefix + "/include/cccl").str();
    bool isOurs = system.empty() && entry.Group == frontend::System;
    (pastUsers || isOurs ? system : user).push_back(entry);
  }
  search.UserEntries = system;
  return llvm::none_of(user,
                       [&](const Entry &entry) { return mayHideSystemHeader(entry, system); });
}

/// Returns an empty string if the build ID cannot be read.
std::string ownBuildId() {
  auto self =
      llvm::expectedToOptional(llvm::object::ObjectFile::createObjectFile("/proc/self/exe"));
  return self ? llvm::toHex(llvm::object::getBuildID(self->getBinary())) : "";
}

std::string hashOf(const CompilerInvocation &invocation, StringRef buildId) {
  llvm::MD5 hash;
  hash.update(buildId);
  for (const std::string &argument : invocation.getCC1CommandLine())
    hash.update({argument.c_str(), argument.size() + 1});
  return hash.final().digest().str().str();
}

/// Returns the options that precompile the prelude into `directory`, or null if it may not be
/// cached.
std::shared_ptr<CompilerInvocation> makePrecompilation(const CompilerInvocation &invocation,
                                                       StringRef prefix,
                                                       const std::string &directory) {
  auto precompilation = std::make_shared<CompilerInvocation>(invocation);
  const std::string buildId = ownBuildId();
  // Debug information lists only the using-declarations that were parsed in this run, so it would
  // differ with a precompiled prelude.
  if (directory.empty() || buildId.empty() || invocation.getCodeGenOpts().hasReducedDebugInfo() ||
      !dropUsersDirectories(precompilation->getHeaderSearchOpts(), prefix))
    return nullptr;
  // The prelude is both the implicit include, as usual, and the main file. Its include guard makes
  // the main file empty.
  std::vector<std::string> &includes = precompilation->getPreprocessorOpts().Includes;
  includes.resize(1);
  FrontendOptions &frontend = precompilation->getFrontendOpts();
  frontend.Inputs = {FrontendInputFile(includes[0], frontend.Inputs[0].getKind())};
  frontend.OutputFile.clear();
  precompilation->getLangOpts().CUID.clear();
  CodeGenOptions &codeGen = precompilation->getCodeGenOpts();
  for (std::string *perUnit :
       {&codeGen.MainFileName, &codeGen.DebugCompilationDir, &codeGen.CoverageCompilationDir,
        &codeGen.CoverageNotesFile, &codeGen.CoverageDataFile})
    perUnit->clear();
  // llvm::pruneCache considers only files whose names start with "llvmcache-".
  frontend.OutputFile = directory + "/llvmcache-" + hashOf(*precompilation, buildId);
  return precompilation;
}

using OpenFile = std::unique_ptr<FILE, int (*)(FILE *)>;

OpenFile openIfTrusted(const std::string &file) {
  const int descriptor = open(file.c_str(), O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK);
  OpenFile opened(descriptor < 0 ? nullptr : fdopen(descriptor, "r"), fclose);
  if (struct stat status;
      opened && (fstat(descriptor, &status) != 0 || !S_ISREG(status.st_mode) ||
                 status.st_uid != geteuid() || status.st_mode & (S_IWGRP | S_IWOTH)))
    opened.reset();
  return opened;
}

/// Records a cache miss for `file`, and returns whether the previous lookup missed too. Waiting for
/// a second miss means that options that are used only once never pay for precompiling.
bool isSecondMiss(const std::string &file) {
  const std::string marker = file + ".wanted";
  if (!fs::remove(marker, /*IgnoreNonExisting=*/false))
    return true;
  std::error_code ignored;
  llvm::raw_fd_ostream created(marker, ignored, fs::CD_CreateNew);
  return false;
}

} // namespace

bool compileWithCachedPrelude(const CompilerInvocation &invocation, StringRef prefix,
                              RunClang<void> precompile, RunClang<bool> compile) {
  const std::string directory = cacheDirectory();
  auto precompilation = makePrecompilation(invocation, prefix, directory);
  if (!precompilation)
    return false;
  const std::string file = precompilation->getFrontendOpts().OutputFile;
  OpenFile opened = openIfTrusted(file);
  if (!opened && !fs::create_directories(directory, /*IgnoreExisting=*/true, fs::owner_all) &&
      isSecondMiss(file)) {
    llvm::pruneCache(directory, {.Interval = std::chrono::seconds(0), .MaxSizeBytes = kCacheBytes});
    precompile(precompilation);
    // The umask may have let others write to the file.
    fchmodat(AT_FDCWD, file.c_str(), S_IRUSR | S_IWUSR, AT_SYMLINK_NOFOLLOW);
    opened = openIfTrusted(file);
  }
  if (!opened)
    return false;

  auto faster = std::make_shared<CompilerInvocation>(invocation);
  PreprocessorOptions &preprocessor = faster->getPreprocessorOpts();
  preprocessor.Includes.erase(preprocessor.Includes.begin());
  // Clang reads the file through the descriptor that was checked, in case the path has been
  // replaced since.
  preprocessor.ImplicitPCHInclude = "/proc/self/fd/" + std::to_string(fileno(opened.get()));
  faster->getHeaderSearchOpts().ModulesValidateSystemHeaders = true;
  if (compile(faster))
    return true;
  // Clang has refused the file, because a header has changed.
  std::ignore = fs::remove(file);
  return false;
}

} // namespace cucc::cudafe
