#include "codegen/Report.h"

#include "codegen/fibers/ModuleRecord.h"
#include "codegen/ir/CallGraphEffects.h"
#include "codegen/ir/Primitives.h"
#include "codegen/simd/Vectorise.h"
#include "codegen/target/Target.h"

#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/xxhash.h>

#include <cstdlib>

using namespace llvm;

namespace cucc::codegen {
namespace {

Error keep(SimdKernel &kernel, const std::string &keepStem) {
  constexpr size_t kLongestName = 100;
  std::string name = kernel.options.name;
  if (name.size() > kLongestName)
    name = name.substr(0, kLongestName) + "-" + utohexstr(xxh3_64bits(name));
  const std::string stem = keepStem + "." + name + ".simd";
  if (Error error = writeIr(textOf(kernel), stem + ".ll"))
    return error;
  return writeToOutput(stem + ".s", [&](raw_ostream &stream) {
    stream << emitMachineCode(kernel.module(), kernel.target(), CodeGenFileType::AssemblyFile);
    return Error::success();
  });
}

Error tryToVectorise(StringRef bitcode, const SimdOptions &options, const std::string &keepStem,
                     KernelReport &report) {
  LLVMContext context;
  Expected<SimdKernel> kernel = vectorise(getLazyBitcodeModule({bitcode, ""}, context), options);
  report.vectorised = static_cast<bool>(kernel);
  report.remark = kernel ? kernel->remark : toString(kernel.takeError());
  if (report.vectorised && !keepStem.empty())
    return keep(*kernel, keepStem);
  return Error::success();
}

std::vector<std::string> describeRepairs(Function &kernel, const CallGraphEffects &callGraph) {
  unsigned broadcasts = 0, exchanges = 0;
  for (const Function *function : callGraph.functionsFrom(kernel))
    for (const Instruction &instruction : instructions(*function)) {
      broadcasts += primitiveOf(&instruction) == Primitive::CatchUp;
      exchanges += (ownEffects(instruction) & kExchanges) && !isa<FenceInst>(instruction);
    }
  std::vector<std::string> repairs;
  if (broadcasts)
    repairs.push_back(formatv("all warps read a shared value before one overwrites it without a "
                              "barrier (places: {0})",
                              broadcasts));
  if (exchanges)
    repairs.push_back(formatv("lanes that may share memory without __syncwarp run in lock-step "
                              "(accesses: {0})",
                              exchanges));
  return repairs;
}

} // namespace

Expected<std::vector<KernelReport>> reportKernels(Module &module, StringRef bitcode,
                                                  const DeviceOptions &options) {
  const char *cpu = std::getenv("CUCC_CPU");
  Expected<std::unique_ptr<Target>> target = Target::create(cpu ? cpu : "");
  if (!target)
    return createStringError("error: " + toString(target.takeError()));
  std::vector<KernelReport> reports;
  const CallGraphEffects callGraph(module);
  for (Function &kernel : make_filter_range(module, isKernel)) {
    KernelReport &report = reports.emplace_back();
    report.name = sourceName(kernel);
    report.staticSharedBytes = kernel.getFnAttributeAsParsedInteger(kSharedBytesAttribute);
    report.localBytes = localBytes(kernel);
    report.repairs = describeRepairs(kernel, callGraph);
    const SimdOptions simdOptions{
        .name = report.name, .blockSize = *options.reportBlockSize, .target = target->get()};
    if (bitcode.empty())
      report.remark = "it is built with -G";
    else if (Error error = tryToVectorise(bitcode, simdOptions, options.keepStem, report))
      return error;
  }
  return reports;
}

} // namespace cucc::codegen
