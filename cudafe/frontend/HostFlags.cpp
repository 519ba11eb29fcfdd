// The host compiler has accepted every flag by now, so none may fail the build. Clang knows about
// half of GCC's, and not all of their values. Nearly all of the rest tune GCC's optimiser or its
// reports, and are dropped. Only the few that a program can depend on get a warning.
#include "cudafe/frontend/HostFlags.h"

#include "codegen/Gcov.h"
#include "cudafe/support/Ast.h"

#include <clang/Basic/TargetInfo.h>
#include <clang/Driver/CreateInvocationFromArgs.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Options/Options.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Option/ArgList.h>

using namespace clang;

namespace cucc::cudafe {
namespace {

using Flags = std::vector<std::string>;

/// GCC's flags that Clang spells otherwise.
constexpr std::pair<StringRef, StringRef> kSynonyms[] = {
    {"-fsingle-precision-constant", "-cl-single-precision-constant"},
    {"-mabm", "-mlzcnt -mpopcnt"},
    {"-mintel-syntax", "-masm=intel"},
};

bool startsWithAny(StringRef text, std::initializer_list<StringRef> prefixes) {
  return llvm::any_of(prefixes, [&](StringRef prefix) { return text.starts_with(prefix); });
}

bool asksForCoverage(StringRef flag) {
  return llvm::is_contained({"--coverage", "-coverage", "-fprofile-arcs", "-ftest-coverage"}, flag);
}

/// Whether a host flag changes what the source means, so that both sides must have it.
bool affectsBothSides(StringRef flag) {
  if (flag.consume_front("-fno-") || flag.consume_front("-f"))
    return startsWithAny(flag,
                         {"char8_t", "constexpr-", "coroutines", "debug-prefix-map",
                          "diagnostics-color", "exceptions", "file-prefix-map", "macro-prefix-map",
                          "ms-extensions", "operator-names", "pack-struct", "rtti", "short-",
                          "sized-deallocation", "template-depth"});
  return startsWithAny(flag, {"-D", "-U", "-I", "-i", "-march", "-mavx", "-msse", "-mssse", "-mfma",
                              "-mf16c", "-mbmi", "-pthread", "-std=", "-ansi", "-Wp,", "-dM", "-dD",
                              "-P"});
}

/// Whether a host flag must be kept from Clang. The link step, Diagnostics or queryHostCompiler
/// handles it, or it names a file or a step that only the host compiler has.
bool isNotForClang(StringRef flag) {
  return flag == "-v" || flag == "-pipe" || flag == "-Werror" ||
         startsWithAny(flag, {"-flto", "-ffat-lto", "-fno-fat-lto", "-pedantic-errors",
                              "-stdlib=", "-nostdinc", "-Wl,", "-fuse-ld=", "-save-temps",
                              "--save-temps", "-gsplit-dwarf", "-fstack-usage", "-ftime-report",
                              "-fsyntax-only", "-fsave-optimization-record"});
}

/// Whether Clang accepts a flag of GCC's, but with another meaning: it would read GCC's plugins,
/// profiles and modules as its own, refuse the C library's headers, or ignore the flag.
bool isMisread(StringRef flag) {
  return startsWithAny(flag,
                       {"-fplugin", "-fprofile-use", "-fauto-profile", "-fmodule", "-mno-80387",
                        "-mno-fp-ret-in-387", "-fnon-call-exceptions", "-funsigned-bitfields"});
}

bool selectsWarnings(StringRef flag) {
  return flag == "-pedantic" || (flag.starts_with("-W") && !startsWithAny(flag, {"-Wa,", "-Wp,"}));
}

/// Whether a program can depend on a flag that Clang may refuse.
bool changesMeaning(StringRef flag) {
  return startsWithAny(flag, {"-fcall-",
                              "-fexec-charset",
                              "-ffixed-",
                              "-fgnu-tm",
                              "-finput-charset",
                              "-finstrument-functions",
                              "-fleading-underscore",
                              "-fmodule",
                              "-fno-signed-bitfields",
                              "-fno-weak",
                              "-fnon-call-exceptions",
                              "-fopenacc",
                              "-fpcc-struct-return",
                              "-fplugin",
                              "-fsanitize=",
                              "-funsigned-bitfields",
                              "-fvtable-verify",
                              "-fwide-exec-charset",
                              "-m96bit",
                              "-mabi=",
                              "-march=",
                              "-mfpmath=387",
                              "-mno-80387",
                              "-mno-fp-ret-in-387",
                              "-mpc32",
                              "-mpc64",
                              "-msseregparm"});
}

/// Whether Clang takes `flags` for host code. Its driver checks some values, and its target others.
bool clangAccepts(const Flags &flags) {
  std::vector<const char *> words = {"clang++", "-c", "-x", "c++", "-"};
  for (const std::string &flag : flags)
    words.push_back(flag.c_str());
  DiagnosticOptions diagnosticOptions;
  CreateInvocationOptions options;
  options.VFS = llvm::makeIntrusiveRefCnt<llvm::vfs::InMemoryFileSystem>();
  options.Diags = CompilerInstance::createDiagnostics(*options.VFS, diagnosticOptions,
                                                      new IgnoringDiagConsumer);
  const std::unique_ptr<CompilerInvocation> invocation = createInvocation(words, options);
  return invocation && !options.Diags->hasErrorOccurred() &&
         IntrusiveRefCntPtr<TargetInfo>(
             TargetInfo::CreateTargetInfo(*options.Diags, invocation->getTargetOpts()));
}

/// Returns what Clang is given for one of GCC's flags, or nothing if it has no counterpart.
std::optional<Flags> translate(StringRef flag, const llvm::opt::Arg &argument,
                               const llvm::opt::ArgList &all) {
  for (auto [gcc, clang] : kSynonyms)
    if (flag == gcc) {
      const auto words = llvm::to_vector(llvm::split(clang, ' '));
      return Flags(words.begin(), words.end());
    }
  // Our headers need C++14, and code for an older standard compiles as that too.
  if (flag == "-ansi" || (flag.starts_with("-std=") &&
                          llvm::is_contained({"++98", "++03", "++0x", "++11"}, flag.take_back(4))))
    return Flags{flag.starts_with("-std=gnu") ? "-std=gnu++14" : "-std=c++14"};
  // Clang's limit has 32 bits, so a longer number is cut short.
  if (flag.consume_front("-fconstexpr-ops-limit="))
    return Flags{"-fconstexpr-steps=" + flag.take_front(9).str()};
  const llvm::opt::Option &option = argument.getOption();
  if (option.matches(options::OPT_UNKNOWN) || option.hasFlag(options::Unsupported))
    return std::nullopt;
  llvm::opt::ArgStringList words;
  argument.render(all, words);
  return Flags(words.begin(), words.end());
}

/// Whether Clang follows `flag`, one of GCC's, when it is given `translated`.
bool isFollowed(StringRef flag, const Flags &translated) {
  // A trial takes a millisecond, so the commonest flags are spared it.
  return startsWithAny(flag, {"-D", "-U", "-I", "-i", "-O", "-fPI"}) ||
         (!isMisread(flag) && clangAccepts(translated));
}

} // namespace

Flags translateHostFlags(const Job &job, const HostCompiler &hostCompiler, Side side,
                         DiagnosticsEngine &diagnostics) {
  SmallVector<const char *> written;
  for (const std::string &flag : job.hostFlags)
    written.push_back(flag.c_str());
  unsigned missingIndex = 0, missingCount = 0;
  llvm::opt::InputArgList parsed = getDriverOptTable().ParseArgs(
      written, missingIndex, missingCount, llvm::opt::Visibility(options::ClangOption));
  const bool isHost = side == Side::Host, isGcc = !hostCompiler.isClang;
  Flags flags;
  for (const llvm::opt::Arg *argument : parsed) {
    StringRef flag = written[argument->getIndex()];
    if (isNotForClang(flag) || !(isHost || affectsBothSides(flag)))
      continue;
    if (asksForCoverage(flag) || flag.starts_with("-fprofile-generate")) {
      // Clang's own counters need a library that g++ does not link.
      if (job.product == Product::Object && !hasCoverage(job, hostCompiler))
        report(diagnostics, {}, "the host flag '%0' applies to CUDA files only with --via-source",
               /*isError=*/false)
            << flag;
    } else if (selectsWarnings(flag)) {
      // The dialect reads GCC's warning flags itself, and Diagnostics decides which are errors.
      if (!isGcc)
        flags.push_back(flag.consume_front("-Werror=") ? "-W" + flag.str() : flag.str());
    } else if (const std::optional<Flags> translated = translate(flag, *argument, parsed);
               translated && (!isGcc || isFollowed(flag, *translated))) {
      llvm::append_range(flags, *translated);
    } else if (isHost && changesMeaning(flag)) {
      report(diagnostics, {}, "the host flag '%0' has no effect on CUDA files", /*isError=*/false)
          << flag;
    }
  }
  return flags;
}

bool hasCoverage(const Job &job, const HostCompiler &hostCompiler) {
  return job.product == Product::Object && !hostCompiler.isClang &&
         hostCompiler.majorVersion >= codegen::kOldestGcov &&
         llvm::any_of(job.hostFlags, [](StringRef flag) {
           return asksForCoverage(flag) && flag != "-ftest-coverage";
         });
}

} // namespace cucc::cudafe
