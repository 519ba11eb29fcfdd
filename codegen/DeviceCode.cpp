#include "codegen/DeviceCode.h"

#include "codegen/Report.h"
#include "codegen/fibers/BindContext.h"
#include "codegen/fibers/InsertConvergence.h"
#include "codegen/fibers/ModuleRecord.h"
#include "codegen/ir/Optimise.h"
#include "codegen/ir/Passes.h"
#include "codegen/ir/Primitives.h"
#include "codegen/library/LinkDeviceLibrary.h"
#include "codegen/numerics/DefineArithmetic.h"
#include "codegen/numerics/KeepDenormals.h"
#include "codegen/portable/CheckAlignment.h"
#include "codegen/portable/CheckPortable.h"
#include "codegen/portable/ExpandSharedInitialisers.h"
#include "codegen/portable/ExposeSynchronisation.h"
#include "codegen/portable/FixRounding.h"
#include "codegen/portable/GridConstants.h"
#include "codegen/portable/LayOutShared.h"
#include "codegen/portable/MakeReducible.h"
#include "codegen/portable/MarkPrints.h"
#include "codegen/portable/MarkWaits.h"
#include "codegen/portable/ProtectBroadcasts.h"
#include "codegen/portable/RelaxPrivateAtomics.h"
#include "codegen/portable/Retarget.h"
#include "codegen/portable/WarpExchanges.h"
#include "codegen/portable/WrapOverflow.h"
#include "codegen/ptx/InlineAsm.h"
#include "codegen/target/Target.h"

#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/Bitcode/BitcodeWriter.h>
#include <llvm/Linker/Linker.h>

using namespace llvm;

namespace cucc::codegen {
namespace {

template <void (*Run)(Function &)> void forEachFunction(Module &module) {
  for (Function &function : module)
    if (!function.isDeclaration())
      Run(function);
}

Error inlineForMode(Module &module, const PassOptions &options) {
  if (options.device.debug)
    runLlvmPasses(module, "always-inline,globaldce");
  else
    inlineCalls(module, options.unpin);
  return Error::success();
}

Error optimise(Module &module, const PassOptions &options) {
  if (!options.device.debug)
    optimiseScalarCode(module, options.unpin);
  return Error::success();
}

constexpr Pass kPortablePasses[] = {
    {"translate-ptx", plainPass<ptx::translateInlineAsm>},
    {"link-library",
     [](Module &module, const PassOptions &options) {
       return linkDeviceLibrary(module, options.device.fastMath);
     }},
    {"keep-denormals",
     [](Module &module, const PassOptions &options) -> Error {
       if (options.device.flushDenormals)
         keepDenormals(module);
       return Error::success();
     }},
    {"expand-shared-initialisers", plainPass<expandSharedInitialisers>},
    {"address-grid-constants", plainPass<addressGridConstants>},
    {"retarget",
     [](Module &module, const PassOptions &options) -> Error {
       retarget(module, options.device.relocatable);
       return Error::success();
     }},
    // These two come before the optimiser can act on what C++ promises and CUDA does not.
    {"define-arithmetic", plainPass<forEachFunction<defineArithmetic>>},
    {"expose-synchronisation", plainPass<exposeSynchronisation>},
    {"inline", inlineForMode},
    // After inlining, which shows where a value goes, and before anything is inferred from it.
    {"wrap-overflow", plainPass<forEachFunction<wrapOverflow>>},
    {"optimise", optimise},
    // After inlining, since a multiplication fuses with an addition in its caller.
    {"fix-rounding",
     [](Module &module, const PassOptions &options) -> Error {
       fixRounding(module, options.device);
       return Error::success();
     }},
    {"make-reducible", plainPass<forEachFunction<makeReducible>>},
    {"protect-broadcasts", plainPass<protectBroadcasts>},
    {"mark-waits", plainPass<markWaits>},
    {"mark-prints", plainPass<markPrints>},
    // After the optimiser, which on a GPU too may keep such values in registers.
    {"mark-warp-exchanges", plainPass<markWarpExchanges>},
    // After dead code is gone, as on a GPU.
    {"check-portable", plainPass<checkPortable>},
    {"lay-out-shared", plainPass<layOutShared>},
    {"check-local-alignment", plainPass<checkLocalAlignment>},
    {"check-arguments-at-launch", plainPass<checkArgumentsAtLaunch>},
};

constexpr Pass kFiberPasses[] = {
    {"check-alignment", plainPass<checkAlignment>},
    {"insert-convergence", plainPass<insertConvergence>},
    {"relax-private-atomics", plainPass<relaxPrivateAtomics>},
    {"bind-context", plainPass<bindContext>},
    {"set-cpu", plainPass<forEachFunction<setBaselineCpu>>},
};

std::string toBitcode(const Module &module) {
  std::string bitcode;
  raw_string_ostream stream(bitcode);
  WriteBitcodeToFile(module, stream);
  return bitcode;
}

} // namespace

ArrayRef<Pass> portablePasses() { return kPortablePasses; }
ArrayRef<Pass> fiberPasses() { return kFiberPasses; }

Expected<DeviceCode> compileDeviceCode(Module &module, const DeviceOptions &options,
                                       function_ref<Error()> link) {
  const PassOptions passOptions{.device = options, .kernel = ""};
  const ArrayRef<Pass> optimising = passesFrom(portablePasses(), "inline");
  if (Error error = runPasses(portablePasses().drop_back(optimising.size()), module, passOptions))
    return error;
  if (Error error = link ? link() : Error::success())
    return error;
  // For the sanitizer, which must see the accesses that the program makes, not those that are left.
  const std::string unoptimised = toBitcode(module);
  if (Error error = runPasses(optimising, module, passOptions))
    return error;
  if (!options.keepStem.empty())
    if (Error error = writeIr(module, options.keepStem + ".portable.ll"))
      return error;

  DeviceCode code;
  const bool vectorisable = !options.debug && (options.relocatable || any_of(module, isKernel));
  const std::string portable = vectorisable ? toBitcode(module) : "";
  if (options.reportBlockSize)
    if (Error error = reportKernels(module, portable, options).moveInto(code.kernels))
      return error;
  addModuleRecord(module, portable, unoptimised, options);
  if (Error error = runPasses(fiberPasses(), module, passOptions))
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
