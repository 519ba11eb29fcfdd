#include "compiler/Flags.h"

#include "compiler/Architecture.h"
#include "compiler/Messages.h"
#include "compiler/Toolkit.h"
#include "cucc/abi/device.h"
#include "cudafe/support/ToolkitMacros.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Process.h>

using llvm::append_range;
using llvm::StringRef;

namespace cucc::driver {
namespace {

std::string findHostCompiler(const CommandLine &commandLine) {
  std::string named = commandLine.last(Option::HostCompiler)
                          .value_or(llvm::sys::Process::GetEnv("NVCC_CCBIN").value_or(""));
  if (named.empty())
    return "g++";
  return llvm::sys::fs::is_directory(named) ? named + "/g++" : named;
}

Strings headerPathFlags(const CommandLine &commandLine) {
  Strings flags;
  for (const Argument &use : commandLine.all({Option::IncludePath, Option::SystemInclude}))
    if (!holdsOtherToolkitHeaders(use.value))
      append_range(flags,
                   Strings{use.option == Option::IncludePath ? "-I" : "-isystem", use.value});
  return flags;
}

Strings preprocessorFlags(const CommandLine &commandLine) {
  Strings flags;
  for (const Argument &use : commandLine.all({Option::Define, Option::Undefine}))
    flags.push_back((use.option == Option::Define ? "-D" : "-U") + use.value);
  append_range(flags, headerPathFlags(commandLine));
  for (const std::string &header : commandLine.values(Option::PreInclude))
    append_range(flags, Strings{"-include", header});
  return flags;
}

/// Returns the flags that the command gives the host compiler in the host compiler's own spelling.
/// Adds the include directories of NVIDIA's among them to `dropped` instead.
Strings forwardedFlags(const CommandLine &commandLine, Strings &dropped) {
  const bool forwards = commandLine.has(Option::ForwardToCompiler, Option::ForwardToBoth);
  Strings flags;
  for (const Argument &use : commandLine.all({Option::CompilerOptions, Option::Unknown})) {
    if (use.option == Option::Unknown && !forwards)
      continue;
    StringRef directory = use.value;
    const bool follows = !flags.empty() && (flags.back() == "-I" || flags.back() == "-isystem");
    if (!(follows || directory.consume_front("-I") || directory.consume_front("-isystem")) ||
        !holdsOtherToolkitHeaders(directory)) {
      flags.push_back(use.value);
      continue;
    }
    dropped.emplace_back(directory);
    if (follows)
      flags.pop_back();
  }
  return flags;
}

Strings hostFlags(const CommandLine &commandLine) {
  // These options have a counterpart in GCC, to which their value is appended.
  static constexpr std::pair<Option, const char *> kCounterparts[] = {
      {Option::Optimize, "-O"},
      {Option::Debug, "-g"},
      {Option::DeviceDebug, "-g"},
      {Option::Profile, "-pg"},
      {Option::Coverage, "--coverage"},
      {Option::NoExceptions, "-fno-exceptions"},
      {Option::TemplateDepth, "-ftemplate-depth="},
      {Option::TemplateBacktrace, "-ftemplate-backtrace-limit="},
      {Option::RandomSeed, "-frandom-seed="},
      {Option::NoWarnDeprecated, "-Wno-deprecated-declarations"},
      {Option::WarnReorder, "-Wreorder"},
  };
  Strings dropped, flags = forwardedFlags(commandLine, dropped);
  for (const std::string &checks : commandLine.values(Option::HostSanitizer))
    flags.push_back("-fsanitize=" + checks);
  for (auto [option, flag] : kCounterparts)
    if (auto value = commandLine.last(option))
      flags.push_back(flag + *value);
  for (const std::string &kind : commandLine.values(Option::WarningsAsErrors))
    if (kind == "reorder" || kind == "deprecated-declarations")
      flags.push_back("-Werror=" + kind);
  return flags;
}

abi::Dim3 parseBlockShape(StringRef text) {
  abi::Dim3 shape{1, 1, 1};
  llvm::SmallVector<StringRef, 3> parts;
  text.split(parts, 'x', 2);
  bool valid = true;
  for (auto [part, size] : llvm::zip(parts, std::array{&shape.x, &shape.y, &shape.z}))
    valid &= llvm::to_integer(part, *size, 10);
  if (!valid || !abi::fitsWithin(shape, abi::kMaxBlockSize) ||
      shape.x * shape.y * shape.z > abi::kMaxThreadsPerBlock)
    refuse("--simd-block needs a shape like 16x16, of at most " +
           llvm::Twine(abi::kMaxThreadsPerBlock) + " threads, not '" + text + "'");
  return shape;
}

bool isTrue(const CommandLine &commandLine, Option option, bool otherwise) {
  auto value = commandLine.last(option);
  return value ? *value == "true" : otherwise;
}

codegen::DeviceOptions deviceOptions(const CommandLine &commandLine) {
  codegen::DeviceOptions device;
  device.architecture = chooseArchitecture(commandLine);
  device.debug = commandLine.has(Option::DeviceDebug) && !commandLine.has(Option::DeviceOptimize);
  device.relocatable =
      commandLine.has(Option::DeviceC) ||
      (!commandLine.has(Option::DeviceW) && isTrue(commandLine, Option::Relocatable, false));
  device.contractMultiplyAdd = isTrue(commandLine, Option::FusedMultiplyAdd, true);
  device.fastMath = commandLine.has(Option::FastMath);
  device.flushDenormals = isTrue(commandLine, Option::FlushToZero, device.fastMath);
  abi::Dim3 shape = parseBlockShape(commandLine.last(Option::SimdBlock).value_or("256"));
  if (reportsKernels(commandLine) || keepsIntermediates(commandLine))
    device.reportBlockSize = shape;
  return device;
}

void chooseWarnings(const CommandLine &commandLine, cudafe::Job &job) {
  static constexpr std::pair<Option, const char *> kKinds[] = {
      {Option::WarnDefaultStream, "default-stream-launch"},
      {Option::WarnLaunchBounds, "missing-launch-bounds"},
      {Option::WarnCapturedThis, "ext-lambda-captures-this"}};
  for (const std::string &kind : commandLine.values(Option::WarningsAsErrors))
    job.cudaErrors.insert(kind);
  job.warningsAreErrors = job.cudaErrors.contains("all-warnings");
  job.suppressWarnings = commandLine.has(Option::NoWarnings);
  for (auto [option, kind] : kKinds)
    if (commandLine.has(option) || job.cudaErrors.contains(kind))
      job.cudaWarnings.insert(kind);
}

Strings compileCommand(const cudafe::Job &job, const Strings &flags) {
  Strings command{job.hostCompiler};
  append_range(command, flags);
  append_range(command, job.hostFlags);
  append_range(command, job.preprocessorFlags);
  append_range(command,
               Strings{"-I", job.prefix + "/include", "-isystem", job.prefix + "/include/cccl"});
  if (job.suppressWarnings)
    command.emplace_back("-w");
  if (job.warningsAreErrors)
    command.emplace_back("-Werror");
  return command;
}

/// Whether `compiler` is a C++ driver. Other drivers, such as gcc and mpicc, can link C++ objects
/// but do not add the C++ library.
bool isCxxDriver(StringRef compiler) {
  StringRef name = llvm::sys::path::filename(compiler);
  return name.contains("++") || name.contains("xx");
}

/// Returns the -l flags for a link. The files with CUDA's library names are linker scripts, which
/// tie a program to this installation. Linking the real library, with an rpath, also lets
/// LD_LIBRARY_PATH point the program at another installation.
Strings libraryFlags(const CommandLine &commandLine, const std::string &prefix) {
  Strings flags, runtimes;
  for (const std::string &library : commandLine.values(Option::Library)) {
    bool isRuntime = llvm::is_contained({"cuda", "cudart", "cudart_static"}, library);
    bool isOurs = library.starts_with("cu") &&
                  llvm::sys::fs::exists(prefix + "/lib64/libcucc-" + library + ".so");
    (isRuntime ? runtimes : flags).push_back((isOurs ? "-lcucc-" : "-l") + library);
  }
  if (commandLine.has(Option::RelocatableLink))
    return flags;
  if (commandLine.last(Option::Cudadevrt) != "none")
    flags.emplace_back("-lcudadevrt");
  std::string cudart = commandLine.last(Option::Cudart).value_or("static");
  if (cudart == "static")
    append_range(runtimes, Strings{"-lcudart_static", "-lrt", "-lpthread", "-ldl"});
  else if (cudart == "shared")
    runtimes.emplace_back("-lcudart");
  if (runtimes.empty())
    return flags;
  // CMake copies the -l flags of this command into its own links, and must take only the linker
  // scripts. -Wl hides the real libraries from it.
  flags.emplace_back("-Wl,-lcucc-openmp,-lcucc-runtime,--push-state,--as-needed");
  append_range(flags, runtimes);
  flags.emplace_back("-Wl,--pop-state");
  return flags;
}

} // namespace

bool reportsKernels(const CommandLine &commandLine) {
  Strings ptxas = commandLine.values(Option::PtxasOptions);
  return commandLine.has(Option::ResourceUsage) || llvm::is_contained(ptxas, "-v") ||
         llvm::is_contained(ptxas, "--verbose");
}

bool keepsIntermediates(const CommandLine &commandLine) {
  return commandLine.has(Option::Keep, Option::SaveTemporaries);
}

cudafe::Job makeCommonJob(const CommandLine &commandLine, const std::string &prefix) {
  cudafe::Job job;
  job.prefix = prefix;
  job.hostCompiler = findHostCompiler(commandLine);
  job.preprocessorFlags = preprocessorFlags(commandLine);
  job.hostFlags = hostFlags(commandLine);
  // Our headers need C++14, and code for an older standard compiles as that too.
  job.standard =
      std::max<std::string>(commandLine.last(Option::Standard).value_or(job.standard), "c++14");
  job.extendedLambda = commandLine.has(Option::ExtendedLambda, Option::ExperimentalLambda);
  job.relaxedConstexpr = commandLine.has(Option::RelaxedConstexpr);
  job.perThreadDefaultStream = commandLine.last(Option::DefaultStream) == "per-thread";
  job.staticTemplateStubs = isTrue(commandLine, Option::StaticTemplateStubs, true);
  job.hidesDeviceEntities = isTrue(commandLine, Option::HiddenDeviceEntities, true);
  job.lineInfo = commandLine.has(Option::LineInfo, Option::DeviceDebug);
  chooseWarnings(commandLine, job);
  job.device = deviceOptions(commandLine);
  return job;
}

Strings droppedIncludeDirectories(const CommandLine &commandLine) {
  Strings dropped;
  for (const Argument &use : commandLine.all({Option::IncludePath, Option::SystemInclude}))
    if (holdsOtherToolkitHeaders(use.value))
      dropped.push_back(use.value);
  forwardedFlags(commandLine, dropped);
  return dropped;
}

Strings frontEndCommand(const CommandLine &commandLine, const cudafe::Job &job) {
  using enum Option;
  // These options concern the other steps, or are spelled otherwise here.
  static constexpr Option kOmitted[] = {Input,
                                        Output,
                                        OutputDirectory,
                                        Language,
                                        NoEffect,
                                        Unknown,
                                        Compile,
                                        DeviceLink,
                                        Link,
                                        Lib,
                                        Shared,
                                        RelocatableLink,
                                        Run,
                                        RunArguments,
                                        Clean,
                                        Library,
                                        LibraryPath,
                                        LinkerOptions,
                                        Archiver,
                                        ArchiverOptions,
                                        DependenciesToo,
                                        UserDependenciesToo,
                                        DependencyOutput,
                                        DependencyTarget,
                                        PhonyTargets,
                                        DryRun,
                                        Verbose,
                                        Time,
                                        Threads,
                                        Keep,
                                        SaveTemporaries,
                                        KeepDirectory,
                                        TemporariesBesideObject,
                                        ViaSource};
  // CMake reads its default architecture from this line, and sccache skips one without __NVCC__.
  Strings command = {job.prefix + kFrontEnd.str(), "-arch",
                     "compute_" + std::to_string(job.device.architecture / 10), "-D__NVCC__",
                     spell({ForwardToCompiler, ""})};
  const bool forwards = commandLine.has(ForwardToCompiler, ForwardToBoth);
  for (const Argument &use : commandLine.all())
    if (use.option == Unknown && forwards)
      command.push_back(spell({CompilerOptions, use.value}));
    else if (!llvm::is_contained(kOmitted, use.option) &&
             !(commandLine.has(DeviceLink) && (use.option == Cubin || use.option == Fatbin)))
      command.push_back(spell(use));
  if (job.product == cudafe::Product::Source)
    command.push_back(spell({Cuda, ""}));
  // This tells a cache that there is a .gcno file to store too.
  if (llvm::is_contained(job.hostFlags, "--coverage") ||
      llvm::is_contained(job.hostFlags, "-ftest-coverage"))
    command.emplace_back("-ftest-coverage");
  append_range(command, Strings{"-x", "cu", "-c", job.input});
  return command;
}

Strings hostCompileCommand(const CommandLine &commandLine, const cudafe::Job &job,
                           StringRef language) {
  Strings flags{"-x", language.str()};
  if (auto standard = commandLine.last(Option::Standard); standard && language.starts_with("c++"))
    flags.push_back("-std=" + *standard);
  for (const std::string &macro :
       cudafe::toolkitMacros(job.device.architecture, job.perThreadDefaultStream))
    flags.push_back("-D" + macro);
  return compileCommand(job, flags);
}

Strings translatedCompileCommand(const CommandLine &commandLine, cudafe::Job job) {
  StringRef directory = llvm::sys::path::parent_path(job.input);
  // The translation needs C++17, and its quoted includes are relative to the original.
  Strings flags{job.standard == "c++20" ? "-std=gnu++20" : "-std=gnu++17", "-fno-strict-aliasing",
                "-fwrapv", "-iquote", directory.empty() ? "." : directory.str()};
  // sccache skips a step that defines none of nvcc's macros.
  flags.push_back("-D__CUDA_ARCH_LIST__=" + std::to_string(job.device.architecture));
  // The translation already contains the macros and the files of -include.
  job.preprocessorFlags = headerPathFlags(commandLine);
  return compileCommand(job, flags);
}

Strings linkCommand(const CommandLine &commandLine, const cudafe::Job &job, const Strings &inputs,
                    const std::string &output) {
  // Our library directory comes first, since Makefiles name the directory of NVIDIA's libraries.
  Strings command{job.hostCompiler, libraryFlag(job.prefix)};
  append_range(command, job.hostFlags);
  if (!commandLine.has(Option::ForwardToCompiler, Option::ForwardToBoth))
    append_range(command, commandLine.values(Option::Unknown));
  if (commandLine.has(Option::Shared))
    command.emplace_back("-shared");

  // As with nvcc, the order of objects and libraries does not matter.
  command.emplace_back("-Wl,--start-group");
  append_range(command, inputs);
  for (const std::string &option : commandLine.values(Option::LinkerOptions))
    append_range(command, Strings{"-Xlinker", option});
  for (const std::string &directory : commandLine.values(Option::LibraryPath))
    command.push_back("-L" + directory);
  append_range(command, libraryFlags(commandLine, job.prefix));
  if (commandLine.has(Option::RelocatableLink)) {
    append_range(command, Strings{"-r", "-nostdlib"});
  } else {
    if (!isCxxDriver(job.hostCompiler))
      append_range(command, Strings{"-lstdc++", "-lm"});
    append_range(command, Strings{"-Xlinker", "-rpath", "-Xlinker", job.prefix + "/lib64"});
  }
  append_range(command, Strings{"-Wl,--end-group", "-o", output});
  return command;
}

} // namespace cucc::driver
