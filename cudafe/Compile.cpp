// The pipeline: runs the host and device compilations in parallel, and makes the job's product from
// them.
#include "cudafe/Compile.h"

#include "codegen/link/LinkObjects.h"
#include "cudafe/ir/Backend.h"
#include "cudafe/ir/Coverage.h"
#include "cudafe/ir/DebugInfo.h"
#include "cudafe/ir/GenerateIr.h"
#include "cudafe/ir/Linkage.h"
#include "cudafe/ir/Ptx.h"
#include "cudafe/source/Translate.h"
#include "cudafe/support/WriteFile.h"

#include <clang/Basic/Stack.h>

#include <llvm/ADT/StringSet.h>
#include <llvm/Support/thread.h>
#include <llvm/Support/xxhash.h>

using namespace llvm;

namespace cucc::cudafe {
namespace {

class Pipeline {
public:
  /// If `ptx` is not empty, it takes the place of the input's device side.
  Pipeline(const Job &job, const HostCompiler &hostCompiler, StringRef ptx)
      : job(job), ptx(ptx), host(job, hostCompiler), device(job, host) {}

  std::optional<Result> run() {
    SmallString<0> product = makeProduct();
    if (!failed() && job.product != Product::Nothing)
      host.diagnostics.add(writeFile(job.output, product));
    Diagnostics::print({&host.diagnostics, &device.diagnostics});
    if (failed())
      return std::nullopt;
    StringSet<> listed;
    for (const Dependency &file : concat<Dependency>(host.dependencies, device.dependencies))
      if (listed.insert(file.path).second)
        result.dependencies.push_back(file);
    return result;
  }

private:
  bool failed() const { return host.diagnostics.hasErrors() || device.diagnostics.hasErrors(); }

  static void inParallel(function_ref<void()> hostWork, function_ref<void()> deviceWork) {
    thread deviceThread(std::optional<unsigned>(clang::DesiredStackSize), deviceWork);
    hostWork();
    deviceThread.join();
  }

  SmallString<0> makeProduct() {
    switch (job.product) {
    case Product::Object:
      return makeObject();
    case Product::Ptx:
      return compileToPtx(device);
    case Product::Source:
      return makeSource();
    case Product::Preprocessed:
    case Product::Nothing:
      return preprocess();
    }
    llvm_unreachable("an unknown product");
  }

  SmallString<0> makeObject() {
    LLVMContext hostContext;
    std::unique_ptr<Module> module;
    codegen::DeviceCode code;
    Coverage coverage(job, host.hostCompiler);
    inParallel(
        [&] {
          module = generateIr(host, hostContext);
          if (!module)
            return;
          coverage.countHostCode(*module);
          optimise(host, *module);
        },
        [&] {
          if (!ptx.empty())
            return device.diagnostics.add(compileGivenPtx().moveInto(code));
          LLVMContext context;
          std::unique_ptr<Module> deviceModule = generateIr(device, context);
          if (!deviceModule)
            return;
          coverage.countDeviceCode(*deviceModule);
          if (job.device.debug)
            describeDeviceVariables(*deviceModule);
          device.diagnostics.add(
              codegen::compileDeviceCode(*deviceModule, job.device).moveInto(code));
        });
    if (!failed())
      host.diagnostics.add(codegen::linkDeviceCode(*module, code));
    if (!failed())
      host.diagnostics.add(coverage.finish(*module));
    if (!failed() && !job.device.keepStem.empty())
      keepPtx();
    if (failed())
      return {};
    protectDeviceSymbols(*module);
    listOptionalFunctions(*module);
    if (job.device.debug)
      prepareKernelsForDebugger(*module);
    result.kernels = std::move(code.kernels);
    return emitObject(host, *module);
  }

  Expected<codegen::DeviceCode> compileGivenPtx() const {
    LLVMContext context;
    std::unique_ptr<Module> module;
    if (Error error = codegen::readPtx(ptx, context).moveInto(module))
      return error;
    return codegen::compileDeviceCode(*module, job.device,
                                      [&] { return codegen::matchObjects(*module, ptx); });
  }

  /// Compiles the device side once more, for the PTX that --keep promises.
  void keepPtx() {
    Job ptxJob = job;
    ptxJob.product = Product::Ptx;
    Compilation compilation(ptxJob, host);
    SmallString<0> text = compileToPtx(compilation);
    device.diagnostics.add(
        compilation.diagnostics.hasErrors()
            ? createStringError("cannot generate the PTX for --keep; -ptx shows why")
            : writeFile(job.device.keepStem + ".ptx", text));
  }

  SmallString<0> makeSource() {
    source::Text hostText, deviceText;
    inParallel([&] { hostText = source::readAndRewrite(host); },
               [&] { deviceText = source::readAndRewrite(device); });
    std::string text;
    if (!failed())
      host.diagnostics.add(source::writeSource(job, hostText, deviceText).moveInto(text));
    return StringRef(text);
  }

  SmallString<0> preprocess() {
    std::string text, hostText;
    inParallel([&] { hostText = host.preprocess(); }, [&] { text = device.preprocess(); });
    raw_string_ostream stream(text);
    // ccache identifies a unit by this text and the files that it names. The text is the device
    // side's, so append the host side's other files and a hash of its text.
    // Under -P the text names no file, and sccache would take a partial list for the whole.
    for (const Dependency &file : host.dependencies)
      if (!is_contained(job.hostFlags, "-P") &&
          !is_contained(map_range(device.dependencies, std::mem_fn(&Dependency::path)),
                        file.path)) {
        stream << "# 1 \"";
        stream.write_escaped(file.path) << "\"\n";
      }
    stream << "// The host side hashes to " << utohexstr(xxh3_64bits(hostText)) << ".\n";
    return StringRef(text);
  }

  const Job &job;
  const StringRef ptx;
  Compilation host, device;
  Result result;
};

std::optional<Result> runPipeline(const Job &job, StringRef ptx) {
  initialiseTargets();
  Expected<HostCompiler> hostCompiler = queryHostCompiler(job);
  if (!hostCompiler) {
    errs() << "cucc: error: " << toString(hostCompiler.takeError()) << "\n";
    return std::nullopt;
  }
  return Pipeline(job, *hostCompiler, ptx).run();
}

} // namespace

std::optional<Result> compile(const Job &job) { return runPipeline(job, ""); }

bool compilePtx(Job job, StringRef text) {
  // An empty host side still registers the module. PTX has already decided how its arithmetic
  // rounds.
  job.input = "/dev/null";
  job.hostFlags = {"-fPIC"};
  job.preprocessorFlags.clear();
  job.device = {};
  job.device.relocatable = true;
  return runPipeline(job, text).has_value();
}

} // namespace cucc::cudafe
