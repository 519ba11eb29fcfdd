#include "codegen/jit/PtxModule.h"

#include "codegen/fibers/ModuleRecord.h"
#include "codegen/fibers/Pipeline.h"
#include "codegen/ir/Globals.h"
#include "codegen/ir/Imports.h"
#include "codegen/ir/PortableIr.h"
#include "codegen/link/LinkObjects.h"
#include "codegen/ptx/DeferKernels.h"
#include "codegen/ptx/WholeModule.h"

#include <llvm/ADT/StringSet.h>
#include <llvm/IR/IRBuilder.h>

using namespace llvm;

namespace cucc::codegen {

/// The fields here follow the order of jit::PtxModule and jit::DeferredKernel.
static void addPtxRecord(Module &module, const ptx::Deferral &deferral) {
  IRBuilder<> builder(module.getContext());
  const auto array = [&](ArrayRef<uint32_t> numbers) {
    return addConstant(module, ConstantDataArray::get(module.getContext(), numbers));
  };
  SmallVector<uint32_t> bounds;
  for (const auto [begin, end] : deferral.bodies)
    bounds.append({begin, end});
  SmallVector<Constant *> kernels;
  for (const auto &[name, bodies] : deferral.kernels)
    kernels.push_back(ConstantStruct::getAnon(
        {addString(module, name), array(bodies), builder.getInt64(bodies.size())}));
  GlobalVariable *record = addConstant(
      module,
      ConstantStruct::getAnon({module.getNamedValue(kModuleRecordName), array(bounds),
                               builder.getInt64(deferral.bodies.size()), addTable(module, kernels),
                               builder.getInt64(kernels.size())}));
  record->setName(kPtxModuleName);
  record->setLinkage(GlobalValue::ExternalLinkage);
}

Expected<std::unique_ptr<Module>> buildPtxModule(const jit::PtxJob &job, LLVMContext &context) {
  std::unique_ptr<Module> module;
  if (Error error = ptx::translateModule(job.text, context).moveInto(module))
    return error;
  DeviceUnit unit{*module, {}};
  unit.options.relocatable = hasObjects(job.text);
  ptx::Deferral deferral;
  StringSet<> imports;
  if (!job.kernel.empty()) {
    ptx::keepOnly(*module->getFunction(job.kernel));
    for (const GlobalVariable &variable : module->globals())
      imports.insert((kDeviceSymbolPrefix + variable.getName()).str());
  } else if (!unit.options.relocatable) {
    deferral = ptx::deferKernels(*module);
  }
  promoteRegisters(*module);
  Expected<EmbeddedIr> embedded = makePortable(unit, [&] {
    for (GlobalVariable &variable : module->globals())
      if (imports.contains(variable.getName()) && !isShared(variable))
        makeImport(variable);
    return unit.options.relocatable ? linkObjects(*module, job.text) : Error::success();
  });
  if (Error error = embedded ? compileForFibers(unit, *embedded) : embedded.takeError())
    return error;
  addPtxRecord(*module, deferral);
  return module;
}

} // namespace cucc::codegen
