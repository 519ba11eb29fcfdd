// A compilation job runs its pipeline, and then links the module into an image.

#include "codegen/jit/Jobs.h"

#include "codegen/fibers/Pipeline.h"
#include "codegen/ir/PortableIr.h"
#include "codegen/jit/Image.h"
#include "codegen/jit/Instance.h"
#include "codegen/jit/LinkUnits.h"
#include "codegen/jit/PtxModule.h"
#include "codegen/link/LinkObjects.h"
#include "codegen/sanitizer/CheckedCode.h"
#include "codegen/sanitizer/Tables.h"
#include "codegen/sanitizer/UsedWords.h"
#include "codegen/simd/Vectorise.h"
#include "codegen/target/Target.h"

#include <llvm/DebugInfo/Symbolize/Symbolize.h>
#include <llvm/IR/Verifier.h>
#include <llvm/Support/FormatVariadic.h>

using namespace llvm;

namespace cucc::codegen {
namespace {

using Answer = Expected<std::string>;

Answer emitImage(Module &module, const Target &target, StringRef entryName,
                 const jit::ImageHeader &header) {
  std::string problems;
  if (raw_string_ostream stream(problems); verifyModule(module, &stream))
    return createStringError("the JIT made invalid IR: " + StringRef(problems).split('\n').first);
  return linkImage(emitMachineCode(module, target, CodeGenFileType::ObjectFile), entryName, header);
}

/// Creating a target takes as long as compiling a small kernel, so each is kept for later jobs.
Expected<const Target &> targetFor(StringRef cpu) {
  static StringMap<std::unique_ptr<Target>> targets;
  std::unique_ptr<Target> &target = targets[cpu];
  if (!target)
    if (Error error = Target::create(cpu).moveInto(target))
      return error;
  return *target;
}

/// Visits a jit::Job.
class JobRunner {
public:
  explicit JobRunner(StringRef cpu) : cpu(cpu) {}

  Answer operator()(const jit::KernelJob &job) {
    // Only dumps need the names of values.
    context.setDiscardValueNames(!std::getenv("CUCC_DUMP_IR"));
    auto target = targetFor(job.cpu.empty() ? cpu : StringRef(job.cpu));
    if (!target)
      return target.takeError();
    const SimdOptions options{.name = std::string(job.kernel),
                              .blockSize = job.blockSize,
                              .hugeGrid = job.hugeGrid,
                              .guarantees = job.guarantees,
                              .target = &*target,
                              .finishesBlock = job.finishesBlock,
                              .allowance = job.allowance};
    Expected<SimdKernel> kernel = vectorise(linkUnits(job.units, job.kernel, context), options);
    if (!kernel)
      return kernel.takeError();
    jit::ImageHeader header{};
    header.scratchBytes = kernel->scratchBytes;
    header.candidates = kernel->candidates;
    header.restartsAtWaits = kernel->restartsAtWaits;
    header.gainsBySoleUse = kernel->gainsBySoleUse;
    header.updatedPointers = kernel->updatedPointers;
    header.compileTime = kernel->compileTime;
    return emitImage(kernel->module(), *target, kEntryName, header);
  }

  Answer operator()(const jit::PtxJob &job) {
    return emitScalarImage(buildPtxModule(job, context), kPtxModuleName);
  }

  Answer operator()(const jit::CheckedJob &job) {
    return emitScalarImage(compileWithChecks(job.unit, job.symbol, context), kUnitName);
  }

  Answer operator()(const jit::UsedWordsJob &job) {
    return emitScalarImage(buildUsedWords(job.portable, job.kernel, context), kUsedWordsName);
  }

  Answer operator()(const jit::InstanceJob &job) {
    return emitScalarImage(buildInstance(job, context), kInstanceName);
  }

  Answer operator()(const jit::ReadObjectsJob &job) { return objectsAsText(job.contents); }

  Answer operator()(const jit::LocateJob &job) {
    static symbolize::LLVMSymbolizer symbolizer;
    Expected<DIInliningInfo> frames =
        symbolizer.symbolizeInlinedCode(StringRef(job.path), {job.address});
    if (!frames)
      return frames.takeError();
    std::string text;
    for (uint32_t index = 0; index < frames->getNumberOfFrames(); ++index) {
      const DILineInfo &frame = frames->getFrame(index);
      StringRef function = frame.FunctionName;
      function.consume_front(DILineInfo::BadString);
      if (function.consume_front(kDeviceSymbolPrefix))
        function.consume_back(".body");
      text += formatv("{0}\n{1}\n{2}\n", function, frame.Line ? frame.FileName : "", frame.Line);
    }
    return text;
  }

private:
  Answer emitScalarImage(Expected<std::unique_ptr<Module>> module, StringRef entryName) {
    if (!module)
      return module.takeError();
    auto target = targetFor(cpu);
    if (!target)
      return target.takeError();
    for (GlobalValue &value : (*module)->global_values())
      value.setDSOLocal(!value.isDeclarationForLinker());
    return emitImage(**module, *target, entryName, {});
  }

  StringRef cpu;
  LLVMContext context;
};

} // namespace

Answer runJob(const jit::Job &job, StringRef cpu) {
  if (Error error = checkDisabledPasses(listPasses(scalarPasses(), simdPasses(), checkedPasses())))
    return error;
  return std::visit(JobRunner(cpu), job);
}

} // namespace cucc::codegen
