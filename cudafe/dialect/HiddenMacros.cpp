// nvcc preprocesses with the host compiler, so under g++ a program does not see the macros by which
// it would recognise Clang. The C and C++ libraries and our own headers must still see them, or
// they would use what only GCC has.
//
// A macro is therefore visible or not by where its name is written. Outside those headers, the name
// is read as a twin: another identifier with the same spelling, which the program may define
// itself.
#include "cudafe/dialect/Adapters.h"

#include <clang/Lex/Preprocessor.h>

using namespace clang;

namespace cucc::cudafe::dialect {
namespace {

constexpr StringRef kClangMacros[] = {
    "__BITINT_MAXWIDTH__",
    "__LITTLE_ENDIAN__",
    "__building_module",
    "__clang__",
    "__clang_literal_encoding__",
    "__clang_major__",
    "__clang_minor__",
    "__clang_patchlevel__",
    "__clang_version__",
    "__clang_wide_literal_encoding__",
    "__has_constexpr_builtin",
    "__has_declspec_attribute",
    "__has_warning",
    "__is_identifier",
    "__is_target_arch",
    "__is_target_environment",
    "__is_target_os",
    "__is_target_vendor",
    "__llvm__",
};

bool isHidden(StringRef name, const Session::Gcc &gcc) {
  return name.starts_with("__") &&
         (llvm::is_contained(kClangMacros, name) ||
          (gcc.majorVersion < 14 && (name == "__has_feature" || name == "__has_extension")));
}

/// Whether the text at `location` is meant for the compiler that really reads it. The C library
/// shares its directory with other libraries, and is known by the prelude's including it.
bool isInImplementation(const SourceManager &sources, SourceLocation location) {
  const Session &session = Session::current();
  const StringRef file = sources.getFilename(location);
  if (sources.isWrittenInBuiltinFile(location) || sources.isWrittenInCommandLineFile(location) ||
      isInToolkitHeader(sources, location, session.job) ||
      file.starts_with(session.job.prefix + "/lib64/cucc/") ||
      llvm::any_of(session.gcc->libraryDirectories,
                   [&](const std::string &directory) { return file.starts_with(directory + "/"); }))
    return true;
  for (; location.isValid(); location = sources.getIncludeLoc(sources.getFileID(location)))
    if (sources.getFilename(location).ends_with("/cucc/prelude.h"))
      return true;
  return false;
}

} // namespace

void hideClangMacro(const SourceManager &sources, Token &token) {
  Session &session = Session::current();
  const StringRef name = token.getIdentifierInfo()->getName();
  if (session.gcc && isHidden(name, *session.gcc) &&
      !isInImplementation(sources, sources.getSpellingLoc(token.getLocation())))
    token.setIdentifierInfo(&session.twins.get(name));
}

} // namespace cucc::cudafe::dialect
