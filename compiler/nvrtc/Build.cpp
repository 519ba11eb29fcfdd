// For each name expression, the source gets a variable that holds the expression's address. That
// variable's initialiser in the PTX shows the lowered (mangled) name.
#include "compiler/nvrtc/Build.h"

#include "cudafe/CompileProgram.h"

#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Regex.h>

using llvm::StringRef;

namespace cucc::nvrtc {
namespace {

constexpr StringRef kAddressPrefix = "__cucc_address_";

/// Puts a #line before `text`, so that diagnostics use `name` for it.
std::string withName(StringRef name, StringRef text) {
  std::string named;
  llvm::raw_string_ostream stream(named);
  text.consume_front("\xEF\xBB\xBF"); // UTF-8's byte order mark.
  stream << "#line 1 \"";
  stream.write_escaped(name) << "\"\n" << text << "\n\n";
  return named;
}

std::string mainFile(const Sources &sources, const Options &options) {
  std::string text = withName("options", options.preamble) + withName(sources.name, sources.text);
  for (const auto &[index, expression] : llvm::enumerate(sources.nameExpressions))
    text += withName("name expression",
                     llvm::formatv("[[gnu::nodebug]] __device__ const volatile void *{}{}_ = "
                                   "(const volatile void *)({});",
                                   kAddressPrefix, index, expression)
                         .str());
  return text;
}

/// Whether this is a copy of one of our headers, perhaps from another release. Programs embed them
/// when they are built, but only the prefix's own agree with the prelude.
bool isToolkitHeader(const std::string &prefix, const std::string &name, StringRef text) {
  const auto ours = llvm::MemoryBuffer::getFile(prefix + "/include/" + name);
  return ours && ((*ours)->getBuffer() == text || text.contains_insensitive("cucc"));
}

/// Words a missing header as NVIDIA's NVRTC does. Libraries such as Jitify look for these words,
/// and then supply the header.
std::string rewordMissingHeader(StringRef log) {
  return llvm::Regex("fatal error: '([^\n]*)' file not found")
      .sub(R"(catastrophic error: cannot open source file "\1")", log);
}

/// Removes the variable of the name expression `index` from `ptx`, and returns what it points to.
/// Returns an empty string unless that is the start of a symbol.
std::string takeLoweredName(std::string &ptx, size_t index) {
  size_t name = ptx.find(kAddressPrefix.str() + std::to_string(index) + "_ = ");
  if (name == std::string::npos)
    return "";
  const size_t begin = ptx.rfind('\n', name), end = ptx.find('\n', name);
  StringRef value = StringRef(ptx).slice(name, end).split(" = ").second.rtrim(");");
  value.consume_front("generic(");
  std::string lowered = value.contains('+') || llvm::isDigit(value.front()) ? "" : value.str();
  ptx.erase(begin, end - begin);
  return lowered;
}

} // namespace

BuildResult build(const Sources &sources, const Options &options) {
  cudafe::Job job = options.job;
  // Clang would take a leading dash for an option, or for the standard input.
  job.input = (sources.name.starts_with('-') ? "./" : "") + sources.name;
  job.program->text = mainFile(sources, options);
  for (const auto &[name, text] : sources.headers)
    if (!name.empty() && !isToolkitHeader(job.program->prefixOnDisk, name, text))
      job.program->headers.emplace(name, text);

  cudafe::ProgramResult compiled = cudafe::compileProgram(job);
  BuildResult built{std::move(compiled.ptx), options.log + rewordMissingHeader(compiled.log), {}};
  if (!built.ptx)
    return built;
  for (const auto &[index, expression] : llvm::enumerate(sources.nameExpressions))
    if ((built.loweredNames[expression] = takeLoweredName(*built.ptx, index)).empty())
      return {{},
              built.log + "nvrtc: error: the name expression '" + expression +
                  "' is not the address of a kernel or of a device variable\n",
              {}};
  return built;
}

bool precompilePreludes() {
  // CUDA 13 has no older architecture. Ours compiles for them, but has to parse the prelude.
  for (const char *architecture : {"-arch=compute_75", "-arch=compute_80"})
    for (const char *standard : {"-std=c++14", "-std=c++17", "-std=c++20"}) {
      cudafe::Job job = readOptions(std::array{architecture, standard}).job;
      job.input = "prelude";
      if (!cudafe::precompilePrelude(job))
        return false;
    }
  return true;
}

} // namespace cucc::nvrtc
