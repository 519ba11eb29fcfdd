#include "cudafe/frontend/Invocation.h"

#include "cucc/abi/device.h"
#include "cucc/abi/toolkit.h"
#include "cudafe/frontend/Freestanding.h"
#include "cudafe/frontend/HostFlags.h"
#include "cudafe/support/ToolkitMacros.h"

#include <clang/Driver/CreateInvocationFromArgs.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Lex/HeaderSearchOptions.h>
#include <clang/Lex/PreprocessorOptions.h>
#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/Support/MD5.h>

using namespace clang;

namespace cucc::cudafe {
namespace {

using Flags = std::vector<std::string>;

/// Options that turn off the errors that Clang gives by default and nvcc does not. They follow the
/// user's options, so that -Wall cannot turn them on again.
constexpr const char *kLeniencyFlags[] = {
    "-Wno-address-of-temporary",
    "-Wno-c++11-narrowing",
    "-Wno-c99-designator",
    "-Wno-cuda-compat",
    "-Wno-elaborated-enum-class",
    "-Wno-error=increment-bool",
    "-Wno-error=non-pod-varargs",
    "-Wno-error=parentheses",
    "-Wno-error=return-mismatch",
    "-Wno-extraneous-template-head",
    "-Wno-gnu-array-member-paren-init",
    "-Wno-gpu-maybe-wrong-side",
    "-Wno-invalid-constexpr",
    "-Wno-invalid-gnu-asm-cast",
    "-Wno-invalid-specialization",
    "-Wno-missing-template-arg-list-after-template-kw",
    "-Wno-non-c-typedef-for-linkage",
    "-Wno-nvcc-compat",
    "-Wno-pass-failed",
    "-Wno-register",
    "-Wno-reserved-user-defined-literal",
    "-Wno-static-float-init",
    "-Wno-unknown-cuda-version",
    "-Wno-unknown-warning-option",
    "-Wno-vla-cxx-extension",
};

/// Returns the architecture to pass to Clang. Only PTX output records it, so other products use our
/// newest architecture, which has the most builtins.
unsigned clangArchitecture(const Job &job) {
  if (job.product == Product::Ptx)
    for (abi::Capability known : abi::kCapabilities)
      if (job.device.architecture <= known * 10)
        return known;
  return abi::kNewestCapability;
}

Flags deviceFlags(const Job &job) {
  Flags flags = {"--cuda-device-only",
                 "--cuda-feature=+ptx" + std::to_string(abi::kWrittenPtxVersion),
                 job.device.debug ? "-O0" : "-O2",
                 job.device.contractMultiplyAdd ? "-ffp-contract=fast" : "-ffp-contract=off",
                 // CUDA code puns types freely.
                 "-fno-strict-aliasing",
                 // A loop that never ends hangs a GPU, and must not vanish here.
                 "-fno-finite-loops"};
  if (job.product == Product::Ptx && job.device.flushDenormals)
    flags.emplace_back("-fgpu-flush-denormals-to-zero");
  if (job.device.debug)
    flags.insert(flags.end(), {"-g", "--cuda-noopt-device-debug"});
  return flags;
}

/// Returns a hash that tells this unit's internal kernels and variables from those of other units.
std::string unitIdentifier(const Job &job) {
  llvm::MD5 hash;
  if (auto contents = llvm::MemoryBuffer::getFile(job.input))
    hash.update((*contents)->getBuffer());
  hash.update(job.input);
  for (const std::string &flag : job.preprocessorFlags)
    hash.update(flag);
  return hash.final().digest().str().str();
}

Flags driverArguments(const Job &job, const HostCompiler &hostCompiler, Side side,
                      DiagnosticsEngine &diagnostics) {
  Flags flags = {"clang++", "-c", "-emit-llvm", "-x", "cuda", "-std=" + job.standard,
                 "--offload-arch=sm_" + std::to_string(clangArchitecture(job)),
                 "--no-offload-new-driver",
                 // Clang must not look for a toolkit. The SDK version selects the current launch
                 // sequence.
                 "-nocudainc", "-nocudalib", "--cuda-path=/nonexistent", "-Xclang",
                 "-target-sdk-version=12.8", "-nostdinc", "-nobuiltininc", "-Qunused-arguments",
                 "-resource-dir=" + job.prefix + "/lib64/cucc/clang",
                 "-fgnuc-version=" + hostCompiler.gnuVersion,
                 // With nvcc, a function may end without returning a value if the result is unused.
                 "-fno-strict-return",
                 // nvcc has `typeof` in every dialect.
                 "-fgnu-keywords",
                 // nvcc also tolerates passing an uninitialised value.
                 "-Xclang", "-no-enable-noundef-analysis", "-fbracket-depth=1024",
                 "-fconstexpr-steps=33554432",
                 "-cuid=" + (job.device.relocatable ? unitIdentifier(job) : "0")};
  // Clang 18 and GCC 14 changed how dependent template parameters and constraints are mangled.
  if (hostCompiler.majorVersion < (hostCompiler.isClang ? 18 : 14))
    flags.emplace_back("-fclang-abi-compat=17");
  if (job.device.relocatable)
    flags.emplace_back("-fgpu-rdc");
  // The host side gets line tables too, so that the sanitizer can say where memory was allocated.
  if (job.lineInfo)
    flags.emplace_back("-gline-tables-only");
  if (side == Side::Device)
    llvm::append_range(flags, deviceFlags(job));
  else // Naming a device binary makes Clang list what the unit has to register.
    flags.insert(flags.end(), {"--cuda-host-only", "-Xclang", "-fcuda-include-gpubinary", "-Xclang",
                               "/dev/null"});
  // Our headers come first, so that a toolkit named by a later -isystem cannot hide them.
  flags.insert(flags.end(), {"-isystem", job.prefix + "/include"});
  llvm::append_range(flags, job.preprocessorFlags);
  llvm::append_range(flags, translateHostFlags(job, hostCompiler, side, diagnostics));
  // GCC's library lacks the handlers of these checks.
  if (!hostCompiler.isClang)
    flags.emplace_back("-fno-sanitize=function,local-bounds");
  llvm::append_range(flags, kLeniencyFlags);
  if (job.suppressWarnings)
    flags.emplace_back("-w");
  flags.insert(flags.end(), {"--", job.input});
  return flags;
}

void addSystemDirectories(HeaderSearchOptions &search, const Job &job,
                          const HostCompiler &hostCompiler) {
  auto add = [&](const std::string &directory) {
    search.AddPath(directory, frontend::System, /*IsFramework=*/false, /*IgnoreSysRoot=*/true);
  };
  add(job.prefix + "/include/cccl");
  // A compiler's own headers use its builtins, so Clang's directory replaces the host compiler's.
  // GCC's directory moves to the end, where it cannot intercept an #include_next that is meant for
  // the C library.
  auto isCompilersOwn = [](const std::string &path) {
    return llvm::sys::fs::exists(path + "/stdarg.h");
  };
  for (const std::string &directory : hostCompiler.includeDirectories)
    add(isCompilersOwn(directory) ? search.ResourceDir + "/include" : directory);
  if (!hostCompiler.isClang)
    llvm::for_each(llvm::make_filter_range(hostCompiler.includeDirectories, isCompilersOwn), add);
}

/// Replaces the macros by which code recognises Clang's CUDA mode with nvcc's.
void defineNvccMacros(PreprocessorOptions &preprocessor, const Job &job,
                      const HostCompiler &hostCompiler, Side side) {
  auto usersMacros = std::exchange(preprocessor.Macros, {});
  llvm::erase_if(usersMacros, [](const auto &macro) {
    return StringRef(macro.first).starts_with("__CUDA_ARCH_LIST__");
  });
  for (const char *name :
       {"__CUDA__", "__NVPTX__", "__PTX__", "__CUDA_ARCH__", "__CLANG_RDC__", "_OPENMP"})
    preprocessor.addMacroUndef(name);
  for (StringRef macro : hostCompiler.ownMacros) {
    preprocessor.addMacroUndef(macro.split('=').first);
    preprocessor.addMacroDef(macro);
  }

  // Clang has these features of C++20, but does not announce them as GCC does.
  if (!hostCompiler.isClang && hostCompiler.majorVersion >= 11 &&
      StringRef(job.standard).contains("++2"))
    for (StringRef macro : {"__cpp_deduction_guides=201907L", "__cpp_nontype_template_args=201911L",
                            "__cpp_nontype_template_parameter_class=201806L"}) {
      preprocessor.addMacroUndef(macro.split('=').first);
      preprocessor.addMacroDef(macro);
    }

  bool device = side == Side::Device;
  std::string architecture = std::to_string(job.device.architecture);
  const std::pair<bool, std::string> macros[] = {
      {true, "__CUDACC__"},
      {true, "__CUCC__"},
      {device, "__CUDA_ARCH__=" + architecture},
      {device, "CUDA_DOUBLE_MATH_FUNCTIONS"},
      // 201511 is GCC's value. With a later version, omp.h uses pragmas that the device side
      // ignores.
      {llvm::is_contained(job.hostFlags, "-fopenmp"), "_OPENMP=201511"},
      // GCC's own stdatomic.h is for C. g++ never reads it, but libstdc++ would lead Clang to it.
      {true, "_STDATOMIC_H"},
      {job.device.relocatable, "__CUDACC_RDC__"},
      {job.device.debug, "__CUDACC_DEBUG__"},
      {job.extendedLambda, "__CUDACC_EXTENDED_LAMBDA__"},
      {job.relaxedConstexpr, "__CUDACC_RELAXED_CONSTEXPR__"},
      {job.product == Product::Ptx, "CUCC_PTX_OUTPUT"},
  };
  for (const std::string &macro :
       toolkitMacros(job.device.architecture, job.perThreadDefaultStream))
    preprocessor.addMacroDef(macro);
  for (const auto &[defined, definition] : macros)
    if (defined)
      preprocessor.addMacroDef(definition);
  llvm::append_range(preprocessor.Macros, usersMacros);
}

} // namespace

std::shared_ptr<CompilerInvocation> createInvocation(const Job &job,
                                                     const HostCompiler &hostCompiler, Side side,
                                                     DiagnosticConsumer &consumer) {
  DiagnosticOptions diagnosticOptions;
  // The driver's own warnings are about flags that the host compiler accepts.
  diagnosticOptions.Warnings = {"no-everything"};
  diagnosticOptions.IgnoreWarnings = job.suppressWarnings;
  CreateInvocationOptions options;
  options.Diags = CompilerInstance::createDiagnostics(
      *llvm::vfs::getRealFileSystem(), diagnosticOptions, &consumer, /*ShouldOwnClient=*/false);
  // Clang's driver would search the disk for a GCC and a C library.
  if (job.program)
    options.VFS = llvm::makeIntrusiveRefCnt<llvm::vfs::InMemoryFileSystem>();
  Flags flags = driverArguments(job, hostCompiler, side, *options.Diags);
  std::shared_ptr<CompilerInvocation> invocation = clang::createInvocation(
      llvm::map_to_vector(flags, [](const std::string &flag) { return flag.c_str(); }), options);
  if (!invocation || options.Diags->hasErrorOccurred())
    return nullptr;

  addSystemDirectories(invocation->getHeaderSearchOpts(), job, hostCompiler);
  PreprocessorOptions &preprocessor = invocation->getPreprocessorOpts();
  defineNvccMacros(preprocessor, job, hostCompiler, side);
  preprocessor.Includes.insert(preprocessor.Includes.begin(),
                               job.prefix + "/include/cucc/prelude.h");
  invocation->getFrontendOpts().DisableFree = true;
  // The source output rewrites device code on both sides, so it needs every body.
  invocation->getFrontendOpts().SkipFunctionBodies =
      side == Side::Host && job.product == Product::Object;
  CodeGenOptions &codeGen = invocation->getCodeGenOpts();
  codeGen.VerifyModule = false;
  codeGen.Argv0 = nullptr; // It points into `flags`.
  if (side == Side::Device && job.lineInfo && !job.device.debug)
    codeGen.setDebugInfo(llvm::codegenoptions::DebugLineTablesOnly);
  if (hasCoverage(job, hostCompiler)) {
    codeGen.setDebugInfo(std::max(codeGen.getDebugInfo(), llvm::codegenoptions::LocTrackingOnly));
    // Lifetime markers would route each early exit through the closing brace, and count its line.
    codeGen.DisableLifetimeMarkers = true;
  }
  if (job.program)
    makeFreestanding(*invocation, job);
  return invocation;
}

} // namespace cucc::cudafe
