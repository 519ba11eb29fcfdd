#include "cudafe/frontend/HostCompiler.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Program.h>

#include <sys/mman.h>
#include <unistd.h>

using namespace llvm;

namespace cucc::cudafe {
namespace {

/// GCC's macros that Clang lacks or defines otherwise. Those that announce a type which Clang does
/// not have, such as __FLT32_MAX__, are left out.
constexpr const char *kGccMacros[] = {
    "__FLOAT_WORD_ORDER__",
    "__FLT_EVAL_METHOD_TS_18661_3__",
    "__GCC_IEC_559",
    "__GCC_IEC_559_COMPLEX",
    "__GNUC_EXECUTION_CHARSET_NAME",
    "__GNUC_WIDE_EXECUTION_CHARSET_NAME",
    "__GXX_ABI_VERSION",
    "__INT_FAST16_MAX__",
    "__INT_FAST16_TYPE__",
    "__INT_FAST16_WIDTH__",
    "__INT_FAST32_MAX__",
    "__INT_FAST32_TYPE__",
    "__INT_FAST32_WIDTH__",
    "__LONG_LONG_WIDTH__",
    "__SCHAR_WIDTH__",
    "__SIG_ATOMIC_MIN__",
    "__SIG_ATOMIC_TYPE__",
    "__SIZEOF_FLOAT80__",
    "__UINT_FAST16_MAX__",
    "__UINT_FAST16_TYPE__",
    "__UINT_FAST32_MAX__",
    "__UINT_FAST32_TYPE__",
    "__VERSION__",
    "__WCHAR_MIN__",
    "__WINT_MIN__",
    "__cpp_runtime_arrays",
    "__cpp_rvalue_reference",
};

/// Returns what the compiler prints when it preprocesses an empty file verbosely: its predefined
/// macros and its include directories.
Expected<std::string> preprocessEmptyFile(const Job &job) {
  ErrorOr<std::string> program = sys::findProgramByName(job.hostCompiler);
  if (!program)
    return createStringError("cannot find the host compiler '" + job.hostCompiler + "'");
  // The output goes to an in-memory file, so a full disk cannot cause a failure and an interrupt
  // leaves nothing behind.
  int descriptor = memfd_create("host compiler", 0);
  std::string log = "/proc/self/fd/" + std::to_string(descriptor);

  // Pass only the flags that can change the macros or the include directories, and those that Clang
  // will not check. Build systems find out which flags exist by trying them.
  std::vector<StringRef> arguments = {*program, "-E", "-dM", "-v", "-x", "c++", "/dev/null"};
  for (StringRef flag : job.hostFlags)
    if (flag.starts_with("-stdlib=") || flag.starts_with("--") || flag.starts_with("-nostdinc") ||
        flag.starts_with("-f") || flag.starts_with("-m") ||
        (flag.starts_with("-W") && !flag.contains(',')))
      if (flag != "--param" && !flag.starts_with("--save-temps"))
        arguments.push_back(flag);
  std::vector<StringRef> environment = {"LC_ALL=C"};
  for (char **setting = environ; *setting; ++setting)
    if (!StringRef(*setting).starts_with("LC_ALL="))
      environment.emplace_back(*setting);

  int status = sys::ExecuteAndWait(*program, arguments, environment,
                                   {StringRef(), StringRef(log), StringRef(log)});
  auto output = MemoryBuffer::getFile(log);
  close(descriptor);
  std::string text = output ? (*output)->getBuffer().str() : "";
  if (status == 0)
    return text;
  std::string message = "the host compiler '" + job.hostCompiler + "' failed";
  for (StringRef line : split(text, '\n'))
    if (line.contains("error:"))
      message += "\n" + line.str();
  return createStringError(message);
}

StringRef between(StringRef text, StringRef opening, StringRef closing) {
  return text.split(opening).second.split(closing).first;
}

} // namespace

Expected<HostCompiler> queryHostCompiler(const Job &job) {
  Expected<std::string> output = preprocessEmptyFile(job);
  if (!output)
    return output.takeError();
  auto macro = [&](const std::string &name) {
    return between(*output, "#define " + name + " ", "\n").str();
  };
  HostCompiler compiler;
  compiler.isClang = !macro("__clang__").empty();
  to_integer(macro(compiler.isClang ? "__clang_major__" : "__GNUC__"), compiler.majorVersion);
  compiler.gnuVersion =
      macro("__GNUC__") + "." + macro("__GNUC_MINOR__") + "." + macro("__GNUC_PATCHLEVEL__");
  for (StringRef line : split(between(*output, "<...> search starts here:\n", "\nEnd of"), '\n'))
    if (!line.empty())
      compiler.includeDirectories.push_back(line.trim().str());
  for (StringRef directory : compiler.includeDirectories)
    if (directory.contains("/c++/") || directory.ends_with("/c++"))
      compiler.libraryDirectories.emplace_back(directory);
  for (const std::string name : kGccMacros)
    if (!compiler.isClang && !macro(name).empty())
      compiler.ownMacros.push_back(name + "=" + macro(name));
  if (compiler.includeDirectories.empty() || macro("__GNUC__").empty())
    return createStringError("the host compiler '" + job.hostCompiler + "' is not GCC or Clang");
  return compiler;
}

} // namespace cucc::cudafe
