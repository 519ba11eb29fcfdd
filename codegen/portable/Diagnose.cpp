// Some errors count only in code that the optimiser keeps: a call to an undefined function, an
// NVPTX intrinsic, or inline PTX that could not be translated. Each of these leaves a declaration
// in the module, so this pass looks for declarations that are still used.

#include "codegen/portable/Diagnose.h"

#include "codegen/ir/Parameters.h"
#include "codegen/ir/PortableIr.h"
#include "codegen/ptx/InlineAsm.h"
#include "cucc/abi/device.h"

#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/DebugInfoMetadata.h>

using namespace llvm;

namespace cucc::codegen {
namespace {

Error errorAtUse(const GlobalValue &value, const Twine &message) {
  const auto *use = dyn_cast<Instruction>(value.user_back());
  if (!use)
    return createStringError("error: " + message);
  std::string place;
  if (const DILocation *location = use->getDebugLoc())
    place = (location->getFilename() + ":" + Twine(location->getLine()) + ": ").str();
  return createStringError(place + "error: " + message + ", in '" +
                           demangle(sourceName(*use->getFunction())) + "'");
}

Error diagnoseDeclaration(GlobalValue &value, bool relocatable) {
  value.removeDeadConstantUsers();
  if (value.use_empty())
    return Error::success();
  if (StringRef diagnostic = value.getName(); diagnostic.consume_front(ptx::kDeferredErrorPrefix))
    return createStringError(diagnostic);
  if (value.getName().starts_with("llvm.nvvm."))
    return errorAtUse(value, "the intrinsic '" + value.getName() + "' is not supported");
  if (!relocatable && isDeviceSymbol(value))
    return errorAtUse(value, "unresolved extern '" + demangle(sourceName(value)) +
                                 "' (using another file's device code needs -rdc=true)");
  return Error::success();
}

Error diagnoseParameters(const Function &kernel) {
  const SmallVector<abi::Parameter> parameters = parameterLayout(kernel);
  const uint64_t bytes = parameters.empty() ? 0 : parameters.back().offset + parameters.back().size;
  if (bytes <= abi::kMaxParameterBytes)
    return Error::success();
  return createStringError("error: the parameters of kernel '" + demangle(sourceName(kernel)) +
                           "' take " + Twine(bytes) + " bytes, " + Twine(abi::kMaxParameterBytes) +
                           " at most");
}

} // namespace

Error diagnose(Module &module) {
  for (GlobalValue &value : module.global_values())
    if (value.isDeclaration())
      if (Error error = diagnoseDeclaration(value, isRelocatable(module)))
        return error;
  for (const Function &kernel : make_filter_range(module, isKernel))
    if (Error error = diagnoseParameters(kernel))
      return error;
  return Error::success();
}

} // namespace cucc::codegen
