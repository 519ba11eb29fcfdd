#include "codegen/DeviceCode.h"

#include "codegen/Report.h"
#include "codegen/fibers/Pipeline.h"
#include "codegen/simd/Vectorise.h"

#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/Linker/Linker.h>

using namespace llvm;

namespace cucc::codegen {

Expected<DeviceCode> compileDeviceCode(Module &module, const DeviceOptions &options,
                                       function_ref<Error()> link) {
  if (Error error = checkDisabledPasses(listPasses(scalarPasses(), simdPasses())))
    return createStringError("error: " + toString(std::move(error)));
  DeviceUnit unit{module, options};
  Expected<EmbeddedIr> embedded = makePortable(unit, link);
  if (!embedded)
    return embedded.takeError();
  if (!options.keepStem.empty())
    if (Error error = writeIr(textOf(unit), options.keepStem + ".portable.ll"))
      return error;

  DeviceCode code;
  if (options.reportBlockSize)
    if (Error error = reportKernels(module, embedded->portable, options).moveInto(code.kernels))
      return error;
  if (Error error = compileForFibers(unit, *embedded))
    return error;
  for (GlobalObject &object : module.global_objects())
    if (object.hasMetadata(kUnitLocalMetadata))
      code.unitLocals.push_back(object.getName().str());
  code.bitcode = toBitcode(module);
  return code;
}

Error linkDeviceCode(Module &host, const DeviceCode &code) {
  Expected<std::unique_ptr<Module>> device =
      parseBitcodeFile(MemoryBufferRef(code.bitcode, "device code"), host.getContext());
  if (!device)
    return device.takeError();
  (*device)->setTargetTriple(host.getTargetTriple());
  if (Linker::linkModules(host, std::move(*device)))
    return createStringError("error: cannot link the device code with the host code");
  for (const std::string &name : code.unitLocals)
    host.getNamedValue(name)->setLinkage(GlobalValue::InternalLinkage);
  return Error::success();
}

} // namespace cucc::codegen
