#include "codegen/link/LinkObjects.h"

#include "codegen/fibers/ModuleRecord.h"
#include "codegen/ir/Editing.h"
#include "codegen/ptx/RecoverPointers.h"
#include "codegen/ptx/WholeModule.h"
#include "codegen/simd/Vectorise.h"
#include "codegen/target/Target.h"

#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/Linker/Linker.h>
#include <llvm/Object/Archive.h>
#include <llvm/Object/ObjectFile.h>
#include <llvm/Support/Base64.h>
#include <llvm/Support/xxhash.h>
#include <llvm/Transforms/Utils/CallPromotionUtils.h>

using namespace llvm;

namespace cucc::codegen {
namespace {

/// Each of these markers is followed by an abi::Checkable and its bitcode, in base 64.
constexpr StringLiteral kObjectMark = "\n//cucc-object ", kMemberMark = "\n//cucc-member ";
constexpr uint64_t kMaxBitcodeBytes = 1 << 30;
/// This attribute marks the functions that follow PTX's calling convention rather than Clang's.
constexpr StringLiteral kFromPtx = "cucc-from-ptx";

/// Returns the text for one object, which is empty if the object has no relocatable device code.
Expected<std::string> textFor(StringRef file, StringRef mark) {
  // The file is copied because LLVM's ELF reader needs an aligned buffer.
  const std::unique_ptr<MemoryBuffer> copy = MemoryBuffer::getMemBufferCopy(file);
  std::unique_ptr<object::ObjectFile> object;
  if (Error error = object::ObjectFile::createELFObjectFile(*copy).moveInto(object))
    return error;
  StringRef record, bitcode, ptx;
  for (const object::SectionRef &section : object->sections()) {
    const std::optional<StringRef> name = expectedToOptional(section.getName());
    if (StringRef *part = name == kLinkableRecordSection    ? &record
                          : name == kLinkableBitcodeSection ? &bitcode
                          : name == kPtxSection             ? &ptx
                                                            : nullptr)
      if (Error error = section.getContents().moveInto(*part))
        return error;
  }
  if (record.size() > sizeof(abi::Checkable))
    return createStringError("it holds the device code of several units");
  return ptx.str() + (record.empty() ? "" : mark.str() + encodeBase64((record + bitcode).str()));
}

Expected<std::unique_ptr<Module>> readComment(StringRef digits, LLVMContext &context) {
  std::vector<char> data;
  abi::Checkable record;
  if (errorToBool(decodeBase64(digits, data)) || data.size() < sizeof record)
    return createStringError("error: an object in the module is truncated");
  memcpy(&record, data.data(), sizeof record);
  const StringRef compressed = toStringRef(data).substr(sizeof record, record.compressedBytes);
  std::unique_ptr<Module> module;
  if (xxh3_64bits(compressed) != record.digest || record.bytes > kMaxBitcodeBytes ||
      errorToBool(readUnoptimised(record, compressed, context).moveInto(module)))
    return createStringError("error: an object in the module is damaged");
  if (Error error = module->materializeAll())
    return error;
  // Rounding is fixed before linking, since each object has its own options for that.
  DeviceUnit unit{*module, optionsOf(record)};
  if (Error error = runPasses(unit, optimisingPasses()))
    return error;
  return module;
}

Error forEachObject(StringRef text, StringRef mark, LLVMContext &context,
                    function_ref<Error(std::unique_ptr<Module>)> visit) {
  while (!(text = text.split(mark).second).empty()) {
    Expected<std::unique_ptr<Module>> module = readComment(text.split('\n').first, context);
    if (Error error = module ? visit(std::move(*module)) : module.takeError())
      return error;
  }
  return Error::success();
}

Error linkComments(Module &into, StringRef text, StringRef mark) {
  return forEachObject(text, mark, into.getContext(), [&](std::unique_ptr<Module> module) {
    return ptx::link(into, std::move(module));
  });
}

/// How an argument or a result is passed: as a value of `type`, or as a pointer to that value.
struct Convention {
  Type *type;
  bool isInMemory = false, isSigned = false;
};

Convention conventionOf(Type *type, AttributeSet attributes) {
  Type *pointee = attributes.getByValType();
  return {pointee ? pointee : type, pointee != nullptr, attributes.hasAttribute(Attribute::SExt)};
}

Value *convert(IRBuilder<> &builder, Value *value, Convention from, Convention to) {
  if (!from.isInMemory && !to.isInMemory && from.type->isIntegerTy() && to.type->isIntegerTy())
    return builder.CreateIntCast(value, to.type, from.isSigned);
  Function &function = *builder.GetInsertBlock()->getParent();
  const DataLayout &layout = function.getDataLayout();
  const uint64_t bytes = layout.getTypeAllocSize(from.type);
  AllocaInst *slot =
      IRBuilder<>(&function.front().front())
          .CreateAlloca(ArrayType::get(
              builder.getInt8Ty(), std::max<uint64_t>(bytes, layout.getTypeAllocSize(to.type))));
  slot->setAlignment(Align(abi::kParameterAlignment));
  if (from.isInMemory)
    builder.CreateMemCpy(slot, {}, value, {}, bytes);
  else
    builder.CreateStore(value, slot);
  return to.isInMemory ? static_cast<Value *>(slot) : builder.CreateLoad(to.type, slot);
}

bool canMatch(const CallInst &call, const Function &callee) {
  return call.arg_size() == callee.arg_size() &&
         call.getType()->isVoidTy() == callee.getReturnType()->isVoidTy();
}

/// Converts a call's arguments and result to the callee's types. PTX passes plain bits where Clang
/// passes floats, pointers and structures.
Error matchCallee(CallInst &call, Function &callee) {
  if (!canMatch(call, callee))
    return createStringError("error: a call does not match the definition of '" +
                             demangle(sourceName(callee)) + "'");
  IRBuilder<> builder(&call);
  const AttributeList wanted = callee.getAttributes();
  SmallVector<Value *> arguments;
  for (auto [index, argument] : enumerate(call.args()))
    arguments.push_back(
        convert(builder, argument,
                conventionOf(argument->getType(), call.getAttributes().getParamAttrs(index)),
                conventionOf(callee.getArg(index)->getType(), wanted.getParamAttrs(index))));
  CallInst *matched = builder.CreateCall(&callee, arguments);
  matched->setAttributes(wanted.removeFnAttributes(call.getContext()));
  if (!call.getType()->isVoidTy())
    call.replaceAllUsesWith(convert(builder, matched,
                                    conventionOf(matched->getType(), wanted.getRetAttrs()),
                                    {call.getType()}));
  call.eraseFromParent();
  return Error::success();
}

Error matchCalls(Module &module) {
  for (Function &function : module)
    for (CallInst *call : instructionsOf<CallInst>(function))
      if (auto *callee = dyn_cast<Function>(call->getCalledOperand());
          callee && callee->getFunctionType() != call->getFunctionType())
        if (Error error = matchCallee(*call, *callee))
          return error;
  return Error::success();
}

/// A pointer may lead from PTX to an object's function, or the other way, and only a direct call
/// can be converted. So each indirect call first compares its pointer with the functions of the
/// other convention, and calls the one that matches directly.
void matchIndirectCalls(Module &module) {
  SmallVector<CallInst *> calls;
  SmallVector<Function *> callees;
  for (Function &function : module) {
    if (function.hasAddressTaken() && !isKernel(function))
      callees.push_back(&function);
    for (CallInst *call : instructionsOf<CallInst>(function))
      if (call->isIndirectCall())
        calls.push_back(call);
  }
  for (CallInst *call : calls)
    for (Function *callee : callees)
      if (call->getFunction()->hasFnAttribute(kFromPtx) != callee->hasFnAttribute(kFromPtx) &&
          canMatch(*call, *callee))
        cantFail(matchCallee(cast<CallInst>(versionCallSite(*call, callee, nullptr)), *callee));
}

/// Gives the name of `function`, which is from PTX, to a function with the type of `model`. That
/// one calls `function`, or replaces it if it is only declared. matchCalls must follow.
void takeTypeOf(const Function &model, Function &function) {
  LLVMContext &context = function.getContext();
  Function *typed =
      Function::Create(model.getFunctionType(), function.getLinkage(), "", function.getParent());
  const AttributeList passing = model.getAttributes().removeFnAttributes(context);
  typed->setAttributes(passing.addFnAttributes(
      context, AttrBuilder(context, function.getAttributes().getFnAttrs())));
  typed->takeName(&function);
  if (function.isDeclaration()) {
    function.replaceAllUsesWith(typed);
    function.eraseFromParent();
    return;
  }
  function.setName(typed->getName() + ".ptx");
  function.setLinkage(GlobalValue::InternalLinkage);
  IRBuilder<> builder(BasicBlock::Create(context, "", typed));
  CallInst *call = builder.CreateCall(model.getFunctionType(), &function,
                                      SmallVector<Value *>(make_pointer_range(typed->args())));
  call->setAttributes(passing);
  builder.CreateRet(call->getType()->isVoidTy() ? nullptr : call);
}

/// Removes unused functions and reports unresolved symbols, now that no other unit will be linked
/// in.
Error finishLinking(Module &module) {
  for (GlobalObject &object : module.global_objects()) {
    object.setComdat(nullptr);
    if (auto *function = dyn_cast<Function>(&object);
        function && !function->isDeclaration() && !isKernel(*function))
      function->setLinkage(GlobalValue::InternalLinkage);
  }
  runLlvmPasses(module, "globaldce");
  for (const GlobalValue &value : module.global_values())
    if (value.isDeclaration() && isDeviceSymbol(value))
      return createStringError("error: unresolved extern '" + demangle(sourceName(value)) + "'");
  return Error::success();
}

} // namespace

Expected<std::string> storePtxInObject(StringRef ptx) {
  ptx = ptx.split('\0').first;
  if (hasObjects(ptx))
    return createStringError("the image is already linked");
  LLVMContext context;
  if (Error error = ptx::translateModule(ptx, context).takeError())
    return error;
  Expected<std::unique_ptr<Target>> target = Target::create("");
  if (!target)
    return target.takeError();
  Module module("ptx", context);
  setHostTriple(module);
  // The form feed restarts the line numbers of diagnostics.
  Constant *text =
      ConstantDataArray::getString(context, ("\n\f" + ptx + "\n").str(), /*AddNull=*/false);
  auto *stored = new GlobalVariable(module, text->getType(), /*isConstant=*/true,
                                    GlobalValue::InternalLinkage, text, "ptx");
  stored->setSection(kPtxSection);
  stored->setAlignment(Align(1));
  return emitMachineCode(module, **target, CodeGenFileType::ObjectFile).str().str();
}

Expected<std::string> objectsAsText(StringRef file) {
  Expected<std::string> text = deviceCodeAsText(file);
  if (text && text->empty() && !file.starts_with(object::ArchiveMagic))
    return createStringError("it has no relocatable device code of cucc's; build it with -dc");
  return text;
}

Expected<std::string> deviceCodeAsText(StringRef file) {
  if (!file.starts_with(object::ArchiveMagic))
    return textFor(file, kObjectMark);
  std::unique_ptr<object::Archive> archive;
  if (Error error = object::Archive::create({file, "archive"}).moveInto(archive))
    return error;
  std::string text;
  Error damage = Error::success();
  for (const object::Archive::Child &member : archive->children(damage)) {
    StringRef contents;
    std::string comment;
    if (Error error = member.getBuffer().moveInto(contents))
      return joinErrors(std::move(damage), std::move(error));
    if (contents.end() > file.end())
      return joinErrors(std::move(damage), createStringError("the archive is truncated"));
    if (Error error = textFor(contents, kMemberMark).moveInto(comment))
      return joinErrors(std::move(damage), std::move(error));
    text += comment;
  }
  if (damage)
    return damage;
  return text;
}

bool hasObjects(StringRef text) { return text.contains(kObjectMark) || text.contains(kMemberMark); }

void promoteRegisters(Module &module) {
  runLlvmPasses(module, "function(sroa)");
  for_each(definedFunctions(module), ptx::recoverPointers);
}

Expected<std::unique_ptr<Module>> readPtx(StringRef text, LLVMContext &context) {
  Expected<std::unique_ptr<Module>> module = ptx::translateModule(text, context);
  if (module)
    promoteRegisters(**module);
  return module;
}

Error linkObjects(Module &module, StringRef text) {
  for (Function &function : module)
    if (!function.isDeclaration())
      function.addFnAttr(kFromPtx);
  auto members = std::make_unique<Module>("archives", module.getContext());
  members->setTargetTriple(module.getTargetTriple());
  members->setDataLayout(module.getDataLayout());
  if (Error error = linkComments(module, text, kObjectMark))
    return error;
  if (Error error = linkComments(*members, text, kMemberMark))
    return error;
  if (Error error = ptx::link(module, std::move(members), Linker::LinkOnlyNeeded))
    return error;
  if (Error error = matchCalls(module))
    return error;
  if (Error error = finishLinking(module))
    return error;
  matchIndirectCalls(module);
  return Error::success();
}

Error matchObjects(Module &module, StringRef text) {
  const auto match = [&](std::unique_ptr<Module> object) {
    for (const Function &model : *object)
      if (Function *function = module.getFunction(model.getName());
          function && isDeviceSymbol(model) && !model.hasLocalLinkage() &&
          !function->hasLocalLinkage() && !isKernel(*function) &&
          function->getFunctionType() != model.getFunctionType())
        takeTypeOf(model, *function);
    return Error::success();
  };
  for (StringRef mark : {kObjectMark, kMemberMark})
    if (Error error = forEachObject(text, mark, module.getContext(), match))
      return error;
  // Both -dlink and the final link may compile the same PTX.
  for (GlobalObject &object : module.global_objects())
    if (isDeviceSymbol(object) && object.hasExternalLinkage() && !object.isDeclaration() &&
        !object.hasMetadata(kUnitLocalMetadata))
      object.setLinkage(GlobalValue::WeakODRLinkage);
  return matchCalls(module);
}

Expected<std::string> linkAsImage(StringRef text) {
  LLVMContext context;
  std::unique_ptr<Module> module;
  if (Error error = readPtx(text, context).moveInto(module))
    return error;
  DeviceUnit unit{*module, {}};
  unit.options.relocatable = true;
  if (Error error = runPasses(unit, loweringPasses()))
    return error;
  if (Error error = linkObjects(*module, text))
    return error;
  // The objects are encoded, so nothing else would tell a reader what the image holds.
  std::string contents;
  for (const Function &kernel : make_filter_range(*module, isKernel))
    contents += "// Kernel: " + sourceName(kernel).str() + "\n";
  return contents + text.str() + '\0';
}

} // namespace cucc::codegen
