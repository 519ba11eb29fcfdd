// The functions that libcucc-jit.so exports.

#include "codegen/DeviceCode.h"
#include "codegen/Optimise.h"
#include "codegen/jit/Image.h"
#include "codegen/jit/Interface.h"
#include "codegen/ptx/RecoverPointers.h"
#include "codegen/ptx/WholeModule.h"
#include "codegen/simd/BindMemory.h"
#include "codegen/simd/FixArguments.h"
#include "codegen/simd/Form.h"
#include "codegen/simd/Vectorise.h"
#include "codegen/target/Target.h"

using namespace llvm;
using namespace cucc::codegen;

namespace cucc::jit {
namespace {

Expected<std::string> compile(const Request &request) {
  auto target = codegen::Target::create(request.cpu ? request.cpu : "");
  if (!target)
    return target.takeError();
  const PassOptions options{.device = {},
                            .kernel = request.kernel,
                            .blockSize = request.blockSize,
                            .hugeGrid = request.hugeGrid,
                            .facts = request.facts,
                            .target = target->get()};
  LLVMContext context;
  const StringRef bitcode(static_cast<const char *>(request.bitcode), request.bitcodeBytes);
  Expected<SimdKernel> kernel = vectorise(MemoryBufferRef(bitcode, ""), context, options);
  if (!kernel)
    return kernel.takeError();
  auto noted = [entry = kernel->module->getFunction(kEntryName)](StringRef attribute) {
    return entry->getFnAttributeAsParsedInteger(attribute);
  };
  ImageHeader header{};
  header.scratchBytes = noted(kScratchBytesAttribute);
  header.wishes = {noted(kWishAnyAttribute), noted(kWishSmallAttribute),
                   noted(kWishDisjointAttribute)};
  return linkImage(emitMachineCode(*kernel->module, **target, CodeGenFileType::ObjectFile),
                   kEntryName, header);
}

Expected<std::string> compilePtx(StringRef text) {
  auto target = codegen::Target::create("");
  if (!target)
    return target.takeError();
  LLVMContext context;
  Expected<std::unique_ptr<Module>> module = ptx::translateModule(text, context);
  if (!module)
    return module.takeError();
  runLlvmPasses(**module, "function(sroa)");
  for (Function &function : **module)
    if (!function.isDeclaration())
      ptx::recoverPointers(function);
  if (Error error = compileDeviceCode(**module, {}).takeError())
    return error;
  for (GlobalValue &value : (*module)->global_values())
    value.setDSOLocal(!value.isDeclaration());
  return linkImage(emitMachineCode(**module, **target, CodeGenFileType::ObjectFile),
                   kModuleRecordName, {});
}

void deliver(Expected<std::string> image, Receiver receive, void *context) {
  const bool succeeded = static_cast<bool>(image);
  const std::string data = succeeded ? std::move(*image) : toString(image.takeError());
  receive(context, succeeded, data.data(), data.size());
}

} // namespace
} // namespace cucc::jit

/// The program may exit while a worker compiles, so LLVM's globals are never destroyed.
extern "C" int __wrap___cxa_atexit(void (*)(void *), void *, void *) { return 0; }

extern "C" [[gnu::visibility("default")]] void
cuccJitCompile(const cucc::jit::Request *request, cucc::jit::Receiver receive, void *context) {
  cucc::jit::deliver(cucc::jit::compile(*request), receive, context);
}

extern "C" [[gnu::visibility("default")]] void
cuccJitCompilePtx(const char *text, size_t bytes, cucc::jit::Receiver receive, void *context) {
  cucc::jit::deliver(cucc::jit::compilePtx({text, bytes}), receive, context);
}
