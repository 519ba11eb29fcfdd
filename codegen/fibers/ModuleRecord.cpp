// Builds the structures of cucc/abi/objects.h as constants, through which the runtime finds a
// unit's kernels, variables and IR. Each list of fields here follows the order of that header.

#include "codegen/fibers/ModuleRecord.h"

#include "codegen/fibers/ChooseStackless.h"
#include "codegen/fibers/EstimateWork.h"
#include "codegen/ir/AddressWords.h"
#include "codegen/ir/CallGraphEffects.h"
#include "codegen/ir/Editing.h"
#include "codegen/ir/Globals.h"
#include "codegen/ir/Parameters.h"
#include "codegen/portable/FlushDenormals.h"
#include "codegen/portable/LayOutShared.h"
#include "cucc/abi/launch_rules.h"

#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/Support/BLAKE3.h>
#include <llvm/Support/Compression.h>
#include <llvm/Support/xxhash.h>
#include <llvm/Transforms/Utils/ModuleUtils.h>

using namespace llvm;

namespace cucc::codegen {
namespace {

using Rows = SmallVector<Constant *>;

class RecordBuilder {
public:
  RecordBuilder(Module &module, const DeviceOptions &options)
      : module(module), options(options), builder(module.getContext()), callGraph(module) {}

  void build(StringRef bitcode, StringRef unoptimised) {
    const auto globals = to_vector(make_pointer_range(module.globals()));
    const auto functions = to_vector(make_pointer_range(module.functions()));
    for (GlobalVariable *variable : globals)
      addVariable(*variable);
    for (Function *function : functions)
      addFunction(*function, !bitcode.empty());
    if (!symbols.empty())
      addCheckable(unoptimised);
    if (!rules.empty())
      symbols.push_back(ConstantStruct::getAnon({text(abi::kLaunchRulesName), table(rules)}));
    if (!all_of(estimates, IsaPred<ConstantPointerNull>))
      symbols.push_back(ConstantStruct::getAnon({text(abi::kWorkEstimatesName), table(estimates)}));

    const auto digest = BLAKE3::hash<sizeof(abi::Module::digest)>(arrayRefFromStringRef(bitcode));
    Constant *record = ConstantStruct::getAnon(
        {word(abi::kFormatVersion), word(options.architecture), word(kernels.size()),
         word(variables.size()), word(linkedShared.size()), word(symbols.size()), table(kernels),
         table(variables), table(linkedShared), table(symbols), text(bitcode),
         builder.getInt64(bitcode.size()), ConstantDataArray::get(module.getContext(), digest)});
    auto *variable = new GlobalVariable(module, record->getType(), true,
                                        GlobalValue::ExternalLinkage, record, kModuleRecordName);
    variable->setMetadata(kUnitLocalMetadata, MDNode::get(module.getContext(), {}));
    // The entries come last, because each takes its kernel's name and its place in the record.
    for (Function *function : functions)
      if (isKernel(*function))
        addEntry(*function);
  }

private:
  Constant *word(uint64_t value) { return builder.getInt32(value); }

  GlobalVariable *text(StringRef value) { return addString(module, value); }
  Constant *table(const Rows &rows) { return addTable(module, rows); }

  void addSymbol(GlobalValue &value) {
    if (isDeviceSymbol(value) && !(value.isDeclaration() && value.use_empty()))
      symbols.push_back(ConstantStruct::getAnon({text(value.getName()), &value}));
  }

  void addVariable(GlobalVariable &variable) {
    const uint64_t bytes = sizeOf(variable);
    if (isShared(variable)) {
      if (GlobalVariable *offset = linkedOffsetOf(variable))
        linkedShared.push_back(ConstantStruct::getAnon(
            {offset, word(bytes),
             word(std::max(variable.getAlign().valueOrOne(), alignmentForCasts(bytes)).value())}));
      return;
    }
    addSymbol(variable);
    const StringRef space = spaceOf(variable);
    if (space.empty() || variable.isDeclaration())
      return;
    // The host may write a variable that kernels see as constant.
    if (variable.isExternallyInitialized())
      variable.setConstant(false);
    const abi::VariableKind kind = space == "managed"    ? abi::kManagedVariable
                                   : space == "constant" ? abi::kConstantVariable
                                                         : abi::kDeviceVariable;
    variables.push_back(
        ConstantStruct::getAnon({text(sourceName(variable)), &variable, builder.getInt64(bytes),
                                 word(kind), word(variable.isConstant())}));
  }

  void addFunction(Function &function, bool hasBitcode) {
    addSymbol(function);
    if (!isKernel(function))
      return;
    rules.push_back(launchRules(function));
    Constant *estimate =
        hasBitcode ? addWorkEstimate(function, callGraph.effects(function)) : nullptr;
    estimates.push_back(estimate ? estimate : ConstantPointerNull::get(builder.getPtrTy()));
    Rows parameters;
    uint32_t parameterBytes = 0;
    for (const abi::Parameter &parameter : parameterLayout(function)) {
      parameters.push_back(ConstantStruct::getAnon({word(parameter.offset), word(parameter.size)}));
      parameterBytes = parameter.offset + parameter.size;
    }
    unsigned stackBytes = 0;
    for (Function *reached : callGraph.functionsFrom(function))
      stackBytes += localBytes(*reached);
    auto attribute = [&](StringRef name) {
      return word(function.getFnAttributeAsParsedInteger(name));
    };
    kernels.push_back(ConstantStruct::getAnon(
        {text(sourceName(function)), &function, table(parameters), word(parameters.size()),
         word(parameterBytes), attribute(kSharedBytesAttribute), attribute(kDynamicOffsetAttribute),
         word(stackBytes), attribute(kMaxThreadsAttribute), word(inlinedSize(function)),
         word(flagsOf(function) | (hasBitcode ? 0U : abi::kFibersOnly))}));
  }

  /// The instructions that `function` has once the JIT has inlined its calls.
  uint32_t inlinedSize(Function &function) {
    // A recursive call finds the size 0.
    if (const auto [known, isNew] = inlinedSizes.try_emplace(&function); !isNew)
      return known->second;
    uint32_t size = function.getInstructionCount();
    for (const CallInst *call : instructionsOf<CallInst>(function))
      if (Function *callee = call->getCalledFunction(); callee && !callee->isDeclaration())
        size = SaturatingAdd(size, inlinedSize(*callee));
    return inlinedSizes[&function] = size;
  }

  void addCheckable(StringRef bitcode) {
    SmallVector<uint8_t, 0> compressed;
    compression::zstd::compress(arrayRefFromStringRef(bitcode), compressed,
                                compression::zstd::BestSpeedCompression);
    Rows words;
    for (Function &kernel : make_filter_range(module, isKernel))
      words.push_back(builder.getInt64(addressWords(kernel)));
    GlobalVariable *stored = text(toStringRef(compressed));
    GlobalVariable *checkable = addConstant(
        module, ConstantStruct::getAnon(
                    {stored, builder.getInt64(compressed.size()), builder.getInt64(bitcode.size()),
                     builder.getInt64(xxh3_64bits(compressed)), table(words),
                     word(options.contractMultiplyAdd), word(options.flushDenormals)}));
    if (options.relocatable) {
      checkable->setSection(kLinkableRecordSection);
      stored->setSection(kLinkableBitcodeSection);
    }
    symbols.push_back(ConstantStruct::getAnon({text(abi::kCheckableName), checkable}));
  }

  unsigned flagsOf(const Function &kernel) const {
    const Effects effects = callGraph.effects(kernel);
    unsigned flags = 0;
    if (effects & kMaySuspend)
      flags |= abi::kSuspends;
    if (effects & (kLikelyWaits | kLeavesTheUnit))
      flags |= abi::kWaits;
    else if (effects & kSpins)
      flags |= abi::kRarelyWaits;
    if (effects & kLeavesTheUnit)
      flags |= abi::kCallsOtherUnits;
    if (effects & kOrdersMemory)
      flags |= abi::kAtomics;
    if (kernel.hasFnAttribute(kCpuFlushesAttribute))
      flags |= abi::kFlushesDenormals;
    if (kernel.hasFnAttribute(kStacklessAttribute))
      flags |= abi::kStackless;
    return flags;
  }

  /// The entry takes the kernel's symbol, so that a kernel's address on the device is its entry.
  void addEntry(Function &kernel) {
    Function *entry = createFiberEntry(kernel, kernel.getLinkage());
    entry->takeName(&kernel);
    entry->setComdat(kernel.getComdat());
    entry->setMetadata(kUnitLocalMetadata, kernel.getMetadata(kUnitLocalMetadata));
    kernel.setName(entry->getName() + ".body");
    kernel.setLinkage(GlobalValue::InternalLinkage);
    kernel.setMetadata(kUnitLocalMetadata, nullptr);
    kernel.replaceUsesWithIf(entry, std::not_fn(isCallee));
  }

  Module &module;
  const DeviceOptions &options;
  IRBuilder<> builder;
  CallGraphEffects callGraph;
  DenseMap<Function *, uint32_t> inlinedSizes;
  Rows kernels, rules, estimates, variables, linkedShared, symbols;
};

} // namespace

unsigned localBytes(Function &function) {
  unsigned bytes = 0;
  for (const AllocaInst *array : instructionsOf<AllocaInst>(function))
    bytes += array->getAllocationSize(function.getDataLayout()).value_or(TypeSize::getZero());
  return bytes;
}

void addModuleRecord(DeviceUnit &unit, const EmbeddedIr &embedded) {
  removeFromUsedLists(unit.ir, [](Constant *) { return true; });
  RecordBuilder(unit.ir, unit.options).build(embedded.portable, embedded.unoptimised);
}

Expected<std::unique_ptr<Module>> readUnoptimised(const abi::Checkable &record,
                                                  StringRef compressed, LLVMContext &context) {
  SmallVector<uint8_t, 0> bitcode;
  if (Error error =
          compression::zstd::decompress(arrayRefFromStringRef(compressed), bitcode, record.bytes))
    return error;
  return getOwningLazyBitcodeModule(MemoryBuffer::getMemBufferCopy(toStringRef(bitcode)), context);
}

DeviceOptions optionsOf(const abi::Checkable &record) {
  DeviceOptions options;
  options.contractMultiplyAdd = record.contractsMultiplyAdd;
  options.flushDenormals = record.flushesDenormals;
  return options;
}

} // namespace cucc::codegen
