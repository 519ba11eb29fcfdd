#include "codegen/ptx/Functions.h"

#include "codegen/ir/Parameters.h"
#include "codegen/ir/PortableIr.h"
#include "codegen/library/LinkDeviceLibrary.h"
#include "codegen/ptx/Variables.h"
#include "cucc/abi/device.h"

#include <llvm/IR/IRBuilder.h>

using namespace llvm;

namespace cucc::ptx {

constexpr StringLiteral kSystemCalls[] = {"vprintf", "malloc", "free", "__assertfail"};

Type *passedType(Type *storage) {
  if (storage->isArrayTy())
    return ArrayType::get(passedType(storage->getArrayElementType()),
                          storage->getArrayNumElements());
  return storage->isFloatingPointTy()
             ? IntegerType::get(storage->getContext(), storage->getScalarSizeInBits())
             : storage;
}

static Type *parameterType(const Variable &parameter, bool ofKernel, LLVMContext &context) {
  Type *storage = storageType(parameter, context), *pointer = PointerType::get(context, 0);
  if (!ofKernel)
    return parameter.count == 0 ? pointer : passedType(storage);
  // Any 64-bit argument of a kernel may be a pointer, which the JIT can then specialise on.
  return parameter.isArray || storage->isIntegerTy(64) ? pointer : storage;
}

Expected<FunctionType *> typeOf(const Signature &signature, LLVMContext &context) {
  for (const Variable &parameter : concat<const Variable>(signature.results, signature.parameters))
    if (parameter.bytes() > abi::kMaxParameterBytes ||
        (parameter.space != "param" && (signature.isKernel || parameter.space != "reg")))
      return make_error<StatementError>(signature.text,
                                        "'" + parameter.name + "' is no valid parameter");
  SmallVector<Type *> parameters, results;
  for (const Variable &parameter : signature.parameters)
    parameters.push_back(parameterType(parameter, signature.isKernel, context));
  for (const Variable &result : signature.results)
    results.push_back(passedType(storageType(result, context)));
  return FunctionType::get(results.empty()       ? Type::getVoidTy(context)
                           : results.size() == 1 ? results.front()
                                                 : StructType::get(context, results),
                           parameters, false);
}

Error declareFunction(Module &module, const Signature &signature) {
  LLVMContext &context = module.getContext();
  Expected<FunctionType *> type = typeOf(signature, context);
  if (!type)
    return type.takeError();
  if (Function *earlier = module.getFunction(signature.name))
    return earlier->getFunctionType() == *type
               ? Error::success()
               : make_error<StatementError>(signature.text,
                                            "this differs from an earlier declaration");
  Function *function =
      Function::Create(*type, GlobalValue::ExternalLinkage, signature.name, module);
  function->setConvergent();
  function->setDoesNotThrow();
  if (!signature.isKernel)
    return Error::success();
  function->setCallingConv(CallingConv::PTX_Kernel);
  for (auto [argument, parameter] : zip(function->args(), signature.parameters))
    if (parameter.isArray) {
      AttrBuilder attributes(context);
      argument.addAttrs(attributes.addByValAttr(storageType(parameter, context))
                            .addAlignmentAttr(parameter.alignment)
                            .addAttribute(codegen::kGridConstantAttribute));
    }
  return Error::success();
}

Error defineAlias(Module &module, const Alias &alias) {
  Function *second = module.getFunction(alias.name), *first = module.getFunction(alias.target);
  if (!second || !first || second == first || !second->isDeclaration() ||
      second->getFunctionType() != first->getFunctionType() ||
      first->getCallingConv() != CallingConv::C)
    return make_error<StatementError>(
        alias.text, "an alias must be declared like its device function, and have no body");
  second->replaceAllUsesWith(first);
  // The body serves other units.
  second->setLinkage(first->isDeclaration() || first->hasLocalLinkage()
                         ? GlobalValue::InternalLinkage
                         : GlobalValue::WeakODRLinkage);
  IRBuilder<> builder(BasicBlock::Create(module.getContext(), "", second));
  CallInst *call =
      builder.CreateCall(first, SmallVector<Value *>(make_pointer_range(second->args())));
  builder.CreateRet(call->getType()->isVoidTy() ? nullptr : call);
  return Error::success();
}

bool isSystemCall(StringRef name) { return is_contained(kSystemCalls, name); }

std::string libraryNameOf(StringRef systemCall) {
  return (codegen::kPtxPrefix + "extern_" + systemCall).str();
}

void bindSystemCalls(Module &module) {
  for (StringRef name : kSystemCalls)
    if (Function *function = module.getFunction(name); function && function->isDeclaration())
      function->setName(libraryNameOf(name));
}

} // namespace cucc::ptx
