#include "codegen/portable/CheckPortable.h"

#include "codegen/ir/Parameters.h"
#include "codegen/ir/Primitives.h"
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

Error checkDeclaration(GlobalValue &value, bool relocatable) {
  value.removeDeadConstantUsers();
  if (value.use_empty())
    return Error::success();
  if (StringRef diagnostic = value.getName(); diagnostic.consume_front(ptx::kDeferredErrorPrefix))
    return createStringError(diagnostic);
  if (value.getName().starts_with("llvm.nvvm."))
    return errorAtUse(value, "the intrinsic '" + value.getName() + "' is not supported");
  if (!relocatable && value.getName().starts_with(kDeviceSymbolPrefix))
    return errorAtUse(value, "unresolved extern '" + demangle(sourceName(value)) +
                                 "' (using another file's device code needs -rdc=true)");
  return Error::success();
}

Error checkParameters(const Function &kernel) {
  const SmallVector<abi::Parameter> parameters = parameterLayout(kernel);
  const uint64_t bytes = parameters.empty() ? 0 : parameters.back().offset + parameters.back().size;
  if (bytes <= abi::kMaxParameterBytes)
    return Error::success();
  return createStringError("error: the parameters of kernel '" + demangle(sourceName(kernel)) +
                           "' take " + Twine(bytes) + " bytes, " + Twine(abi::kMaxParameterBytes) +
                           " at most");
}

} // namespace

Error checkPortable(Module &module) {
  for (GlobalValue &value : module.global_values())
    if (value.isDeclaration())
      if (Error error = checkDeclaration(value, isRelocatable(module)))
        return error;
  for (const Function &function : module)
    if (isKernel(function))
      if (Error error = checkParameters(function))
        return error;
  return Error::success();
}

} // namespace cucc::codegen
