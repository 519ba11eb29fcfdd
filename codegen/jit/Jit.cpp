// The jobs that the JIT's process does for the runtime.

#include "cucc/abi/jit.h"
#include "codegen/fibers/ModuleRecord.h"
#include "codegen/fibers/Pipeline.h"
#include "codegen/jit/Image.h"
#include "codegen/jit/Instance.h"
#include "codegen/jit/LinkObjects.h"
#include "codegen/jit/LinkUnits.h"
#include "codegen/ptx/RecoverPointers.h"
#include "codegen/ptx/WholeModule.h"
#include "codegen/sanitizer/CheckedCode.h"
#include "codegen/simd/Vectorise.h"

#include "codegen/target/Target.h"

#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/DebugInfo/Symbolize/Symbolize.h>
#include <llvm/IR/Verifier.h>
#include <llvm/Support/FormatVariadic.h>

using namespace llvm;
using namespace cucc::codegen;

namespace cucc::jit {
namespace {

Expected<std::string> emitImage(Module &module, const codegen::Target &target, StringRef entryName,
                                const ImageHeader &header) {
  std::string problems;
  if (raw_string_ostream stream(problems); verifyModule(module, &stream))
    return createStringError("the JIT made invalid IR: " + StringRef(problems).split('\n').first);
  return linkImage(emitMachineCode(module, target, CodeGenFileType::ObjectFile), entryName, header);
}

Expected<std::string> compile(const Request &request) {
  if (Error error = checkDisabledPasses(listPasses(scalarPasses(), simdPasses())))
    return error;
  auto target = codegen::Target::create(request.cpu);
  if (!target)
    return target.takeError();
  const SimdOptions options{.name = request.kernel,
                            .blockSize = request.blockSize,
                            .hugeGrid = request.hugeGrid,
                            .guarantees = request.guarantees,
                            .target = target->get()};
  LLVMContext context;
  const auto units = map_to_vector(request.units, [](const abi::Module &unit) {
    return StringRef(static_cast<const char *>(unit.bitcode), unit.bitcodeBytes);
  });
  Expected<SimdKernel> kernel = vectorise(linkUnits(units, request.kernel, context), options);
  if (!kernel)
    return kernel.takeError();

  ImageHeader header{};
  header.scratchBytes = kernel->scratchBytes;
  header.candidates = kernel->candidates;
  return emitImage(kernel->module(), **target, kEntryName, header);
}

Expected<std::string> linkScalarCode(Module &module, StringRef entryName, StringRef cpu) {
  auto target = codegen::Target::create(cpu);
  if (!target)
    return target.takeError();
  for (GlobalValue &value : module.global_values())
    value.setDSOLocal(!value.isDeclarationForLinker());
  return emitImage(module, **target, entryName, {});
}

Expected<std::string> compilePtx(StringRef text, StringRef cpu) {
  LLVMContext context;
  Expected<std::unique_ptr<Module>> module = ptx::translateModule(text, context);
  if (!module)
    return module.takeError();
  runLlvmPasses(**module, "function(sroa)");
  for (Function &function : **module)
    if (!function.isDeclaration())
      ptx::recoverPointers(function);
  DeviceUnit unit{**module, {}};
  unit.options.relocatable = hasObjects(text);
  const auto link = [&] {
    return unit.options.relocatable ? linkObjects(**module, text) : Error::success();
  };
  Expected<EmbeddedIr> embedded = makePortable(unit, link);
  if (Error error = embedded ? compileForFibers(unit, *embedded) : embedded.takeError())
    return error;
  return linkScalarCode(**module, kModuleRecordName, cpu);
}

Expected<std::string> compileChecked(const abi::Module &object, StringRef symbol, StringRef cpu) {
  LLVMContext context;
  Expected<std::unique_ptr<Module>> module = compileWithChecks(object, symbol, context);
  if (!module)
    return module.takeError();
  return linkScalarCode(**module, kUnitName, cpu);
}

Expected<std::string> compileInstance(const abi::Module &object, StringRef cpu) {
  LLVMContext context;
  Expected<std::unique_ptr<Module>> module = buildInstance(object, context);
  if (!module)
    return module.takeError();
  return linkScalarCode(**module, kInstanceName, cpu);
}

Expected<std::string> locate(StringRef file, uint64_t address) {
  static symbolize::LLVMSymbolizer symbolizer;
  Expected<DIInliningInfo> frames = symbolizer.symbolizeInlinedCode(file, {address});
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

void deliver(Expected<std::string> image, Receiver receive, void *context) {
  const bool succeeded = static_cast<bool>(image);
  const std::string data = succeeded ? std::move(*image) : toString(image.takeError());
  receive(context, succeeded, data.data(), data.size());
}

} // namespace
} // namespace cucc::jit

void cuccJitOnFatalError(void (*handler)(const char *reason)) {
  const auto call = [](void *function, const char *reason, bool) {
    reinterpret_cast<decltype(handler)>(function)(reason);
  };
  install_fatal_error_handler(call, reinterpret_cast<void *>(handler));
  install_bad_alloc_error_handler(call, reinterpret_cast<void *>(handler));
}

void cuccJitCompile(const cucc::jit::Request *request, cucc::jit::Receiver receive, void *context) {
  cucc::jit::deliver(cucc::jit::compile(*request), receive, context);
}

void cuccJitCompilePtx(const char *text, size_t bytes, const char *cpu, cucc::jit::Receiver receive,
                       void *context) {
  cucc::jit::deliver(cucc::jit::compilePtx({text, bytes}, cpu), receive, context);
}

void cuccJitReadObjects(const char *file, size_t bytes, cucc::jit::Receiver receive,
                        void *context) {
  cucc::jit::deliver(cucc::jit::objectsAsText({file, bytes}), receive, context);
}

void cuccJitCompileChecked(const cucc::abi::Module *module, const char *symbol, const char *cpu,
                           cucc::jit::Receiver receive, void *context) {
  cucc::jit::deliver(cucc::jit::compileChecked(*module, symbol, cpu), receive, context);
}

void cuccJitCompileInstance(const cucc::abi::Module *module, const char *cpu,
                            cucc::jit::Receiver receive, void *context) {
  cucc::jit::deliver(cucc::jit::compileInstance(*module, cpu), receive, context);
}

void cuccJitLocate(const char *file, uint64_t address, cucc::jit::Receiver receive, void *context) {
  cucc::jit::deliver(cucc::jit::locate(file, address), receive, context);
}
