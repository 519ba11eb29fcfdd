#include "codegen/ir/Parameters.h"

#include "codegen/ir/PortableIr.h"
#include "cucc/abi/launch_rules.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/InstIterator.h>

using namespace llvm;

namespace cucc::codegen {

SmallVector<abi::Parameter> parameterLayout(const Function &kernel) {
  const DataLayout &layout = kernel.getDataLayout();
  SmallVector<abi::Parameter> parameters;
  uint64_t end = 0;
  for (const Argument &parameter : kernel.args()) {
    const bool inPlace = parameter.hasAttribute(kInPlaceAttribute);
    const uint64_t bytes = inPlace ? parameter.getDereferenceableBytes()
                                   : layout.getTypeAllocSize(parameter.getType());
    const uint64_t offset = alignTo(end, inPlace ? parameter.getParamAlign().valueOrOne()
                                                 : layout.getABITypeAlign(parameter.getType()));
    parameters.push_back({uint32_t(offset), uint32_t(bytes)});
    end = offset + bytes;
  }
  return parameters;
}

std::pair<Argument *, uint64_t> fieldReadBy(Value &value) {
  auto *load = dyn_cast<LoadInst>(&value);
  if (!load)
    return {};
  int64_t offset = 0;
  auto *structure = dyn_cast<Argument>(
      GetPointerBaseWithConstantOffset(load->getPointerOperand(), offset, load->getDataLayout()));
  if (!structure || !structure->hasAttribute(kInPlaceAttribute) || offset < 0)
    return {};
  return {structure, offset};
}

SmallVector<std::pair<Value *, uint64_t>> parameterReads(Function &kernel) {
  const SmallVector<abi::Parameter> places = parameterLayout(kernel);
  SmallVector<std::pair<Value *, uint64_t>> reads;
  for (Argument &parameter : kernel.args())
    if (!parameter.hasAttribute(kInPlaceAttribute))
      reads.emplace_back(&parameter, places[parameter.getArgNo()].offset);
  for (Instruction &load : instructions(kernel))
    if (const auto [structure, within] = fieldReadBy(load);
        structure && within + kernel.getDataLayout().getTypeStoreSize(load.getType()) <=
                         structure->getDereferenceableBytes())
      reads.emplace_back(&load, places[structure->getArgNo()].offset + within);
  return reads;
}

Constant *launchRules(const Function &kernel) {
  abi::LaunchRules rules{};
  for (const auto &[parameter, place] : zip(kernel.args(), parameterLayout(kernel)))
    for (const auto [word, digit] : enumerate(
             parameter.getAttributes().getAttribute(kCheckedAlignmentAttribute).getValueAsString()))
      for (int bit = 0; bit < digit - '0'; ++bit)
        rules.alignedWords[bit] |= uint64_t{1} << (place.offset / 8 + word);
  std::array<uint32_t, 3> blockSize{};
  SmallVector<StringRef, 3> extents;
  kernel.getFnAttribute(kRequiredBlockSizeAttribute).getValueAsString().split(extents, ',');
  for (auto [extent, digits] : zip(blockSize, extents))
    to_integer(digits, extent);
  return ConstantStruct::getAnon({ConstantDataArray::get(kernel.getContext(), rules.alignedWords),
                                  ConstantDataArray::get(kernel.getContext(), blockSize)});
}

Function *createFiberEntry(Function &kernel, GlobalValue::LinkageTypes linkage) {
  IRBuilder<> builder(kernel.getContext());
  Function *entry =
      Function::Create(FunctionType::get(builder.getVoidTy(), builder.getPtrTy(), false), linkage,
                       "", kernel.getParent());
  entry->setDoesNotThrow();
  entry->addParamAttr(0, Attribute::get(kernel.getContext(), kInPlaceAttribute));
  builder.SetInsertPoint(BasicBlock::Create(kernel.getContext(), "", entry));
  builder.CreateCall(&kernel, loadArguments(builder, kernel, entry->getArg(0)))->setTailCall();
  builder.CreateRetVoid();
  return entry;
}

SmallVector<Value *> loadArguments(IRBuilder<> &builder, const Function &kernel, Value *buffer) {
  SmallVector<Value *> arguments;
  for (const auto &[parameter, place] : zip(kernel.args(), parameterLayout(kernel))) {
    Value *address = builder.CreateConstInBoundsGEP1_32(builder.getInt8Ty(), buffer, place.offset);
    arguments.push_back(parameter.hasAttribute(kInPlaceAttribute)
                            ? address
                            : builder.CreateLoad(parameter.getType(), address));
  }
  return arguments;
}

} // namespace cucc::codegen
