#include "codegen/Report.h"

#include "codegen/fibers/ModuleRecord.h"
#include "codegen/portable/Primitives.h"
#include "codegen/simd/Vectorise.h"
#include "codegen/target/Target.h"

#include <llvm/Support/xxhash.h>

#include <cstdlib>

using namespace llvm;

namespace cucc::codegen {
namespace {

Error keep(Module &module, const PassOptions &options) {
  constexpr size_t kLongestName = 100;
  std::string name = options.kernel;
  if (name.size() > kLongestName)
    name = name.substr(0, kLongestName) + "-" + utohexstr(xxh3_64bits(name));
  const std::string stem = options.device.keepStem + "." + name + ".simd";
  if (Error error = writeIr(module, stem + ".ll"))
    return error;
  return writeToOutput(stem + ".s", [&](raw_ostream &stream) {
    stream << emitMachineCode(module, *options.target, CodeGenFileType::AssemblyFile);
    return Error::success();
  });
}

Error tryToVectorise(StringRef bitcode, const PassOptions &options, KernelReport &report) {
  LLVMContext context;
  Expected<SimdKernel> kernel = vectorise(MemoryBufferRef(bitcode, ""), context, options);
  report.vectorised = static_cast<bool>(kernel);
  report.remark = kernel ? kernel->remark : toString(kernel.takeError());
  if (report.vectorised && !options.device.keepStem.empty())
    return keep(*kernel->module, options);
  return Error::success();
}

} // namespace

Expected<std::vector<KernelReport>> reportKernels(const Module &module, StringRef bitcode,
                                                  const DeviceOptions &options) {
  const char *cpu = std::getenv("CUCC_CPU");
  Expected<std::unique_ptr<Target>> target = Target::create(cpu ? cpu : "");
  if (!target)
    return createStringError("error: " + toString(target.takeError()));
  std::vector<KernelReport> reports;
  for (const Function &kernel : make_filter_range(module, isKernel)) {
    KernelReport &report = reports.emplace_back();
    report.name = sourceName(kernel);
    report.staticSharedBytes = kernel.getFnAttributeAsParsedInteger(kSharedBytesAttribute);
    report.localBytes = localBytes(kernel);
    const PassOptions passOptions{.device = options,
                                  .kernel = report.name,
                                  .blockSize = *options.reportBlockSize,
                                  .target = target->get()};
    if (bitcode.empty())
      report.remark = "it is built with -G";
    else if (Error error = tryToVectorise(bitcode, passOptions, report))
      return error;
  }
  return reports;
}

} // namespace cucc::codegen
