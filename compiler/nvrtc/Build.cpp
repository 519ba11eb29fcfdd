// For each name expression, the source gets a variable that holds the expression's address. That
// variable's initialiser in the PTX shows the lowered (mangled) name.
#include "compiler/nvrtc/Build.h"

#include "compiler/nvrtc/PreambleCache.h"
#include "cudafe/CompileProgram.h"
#include "cudafe/frontend/LeadingDirectives.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Regex.h>

using llvm::StringRef;

namespace cucc::nvrtc {
namespace {

constexpr StringRef kAddressPrefix = "__cucc_address_";

/// The headers that many programs begin with, and that are precompiled with the prelude. Each
/// includes those before it.
constexpr StringRef kPrecompiledHeaders[] = {"cuda_fp16.h", "cuda_bf16.h", "mma.h"};

/// Puts a #line before `text`, so that diagnostics use `name` for it.
std::string withName(StringRef name, StringRef text) {
  std::string named;
  llvm::raw_string_ostream stream(named);
  text.consume_front("\xEF\xBB\xBF"); // UTF-8's byte order mark.
  stream << "#line 1 \"";
  stream.write_escaped(name) << "\"\n" << text << "\n\n";
  return named;
}

/// Returns `source`, which is the program or what follows its preamble, with the name expressions.
std::string mainFile(const Sources &sources, StringRef source) {
  std::string text = withName(sources.name, source);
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

/// Whether the program has a header of its own that an #include of `name` may find.
bool hasOwnHeader(const cudafe::Job &job, StringRef name) {
  const auto holdsIt = [&](StringRef directory) {
    return llvm::sys::fs::exists((directory.empty() ? "." : directory) + "/" + name);
  };
  return job.program->headers.contains(name.str()) ||
         holdsIt(llvm::sys::path::parent_path(job.input)) ||
         llvm::any_of(job.preprocessorFlags, holdsIt);
}

/// Returns the largest of the precompiled headers that `directives` include before anything else.
StringRef findFirstHeader(const cudafe::Job &job, llvm::ArrayRef<cudafe::Directive> directives) {
  const StringRef *largest = nullptr;
  for (const cudafe::Directive &directive : directives) {
    const StringRef name = directive.text.split("include").second.trim("<>\" \t");
    const StringRef *header = llvm::find(kPrecompiledHeaders, name);
    if (directive.name != "include" || header == std::end(kPrecompiledHeaders) ||
        hasOwnHeader(job, name))
      break;
    if (!largest || header > largest)
      largest = header;
  }
  return largest ? *largest : "";
}

/// Compiles the program as the continuation of a preamble that holds its leading `directives`.
/// Returns no PTX if there is no such preamble.
cudafe::ProgramResult compileAfterPreamble(cudafe::Job job, const Sources &sources,
                                           const Options &options,
                                           llvm::ArrayRef<cudafe::Directive> directives) {
  if (directives.empty())
    return {};
  // The preamble has neither the program's name nor its comments, which often differ.
  const std::string input = job.input;
  llvm::SmallString<128> name = llvm::sys::path::parent_path(input);
  llvm::sys::path::append(name, "cucc-preamble");
  job.input = name.str();
  job.program->text = withName("options", options.directives) + withName("preamble", "");
  for (const cudafe::Directive &directive : directives)
    job.program->text += directive.text.str() + "\n";
  job.program->preamble = findPreamble(job, options);
  if (!job.program->preamble)
    return {};

  const size_t skipped = directives.back().text.end() - sources.text.data();
  const std::string blankLines(StringRef(sources.text).take_front(skipped).count('\n'), '\n');
  job.input = input;
  job.program->text = mainFile(sources, blankLines + sources.text.substr(skipped));
  return cudafe::compileProgram(job);
}

cudafe::ProgramResult compile(const Sources &sources, const Options &options) {
  cudafe::Job job = options.job;
  // Clang would take a leading dash for an option, or for the standard input.
  job.input = (sources.name.starts_with('-') ? "./" : "") + sources.name;
  for (const auto &[name, text] : sources.headers)
    if (!name.empty() && !isToolkitHeader(job.program->prefixOnDisk, name, text))
      job.program->headers.emplace(name, text);
  const std::vector<cudafe::Directive> directives = cudafe::findLeadingDirectives(sources.text);
  if (!options.configuresHeaders)
    job.program->firstHeader = findFirstHeader(job, directives);

  // A program with an error is compiled again, so that the log names its own lines.
  if (cudafe::ProgramResult compiled = compileAfterPreamble(job, sources, options, directives);
      compiled.ptx)
    return compiled;
  job.program->text = withName("options", options.directives) + mainFile(sources, sources.text);
  return cudafe::compileProgram(job);
}

bool precompilePrelude(const char *architecture, const char *standard, StringRef header) {
  cudafe::Job job = readOptions(std::array{architecture, standard}).job;
  job.input = job.prefix + "/prelude";
  job.program->firstHeader = header;
  job.program->text = "#include <" + header.str() + ">\n";
  return cudafe::precompilePrelude(job);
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
  cudafe::ProgramResult compiled = compile(sources, options);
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
  for (const char *architecture : {"-arch=compute_75", "-arch=compute_80"}) {
    for (const char *standard : {"-std=c++14", "-std=c++17", "-std=c++20"})
      if (!precompilePrelude(architecture, standard, ""))
        return false;
    for (StringRef header : kPrecompiledHeaders)
      if (!precompilePrelude(architecture, "-std=c++17", header))
        return false;
  }
  return true;
}

} // namespace cucc::nvrtc
