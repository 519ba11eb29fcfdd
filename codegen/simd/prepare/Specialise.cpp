// Once the block's shape is known, blockDim is a constant and threadIdx is arithmetic on the rank,
// from which later passes read how every value varies across a gang.
//
// What cannot be inlined (recursion, function pointers, the runtime) stays a call to the scalar
// code in the user's object, made once per lane. That is right only if it never waits for another
// thread. Variables are the object's too.

#include "codegen/simd/prepare/Specialise.h"

#include "codegen/ir/BuiltinVariables.h"
#include "codegen/ir/CallGraphEffects.h"
#include "codegen/ir/Imports.h"
#include "codegen/ir/Parameters.h"
#include "codegen/ir/Primitives.h"
#include "codegen/simd/analysis/Form.h"
#include "cucc/abi/device.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Cloning.h>

#include <cstddef>

using namespace llvm;

namespace cucc::codegen {
namespace {

/// Past this size, calls that need not be inlined are made per lane.
constexpr unsigned kMaxInstructions = 60000;

/// The thread function's parameters. The kernel's own follow.
enum : unsigned {
  kRank,
  kContext,
  kBlockIndex = kBlockIndexParameter,
  kGridSize = kBlockIndex + 3,
  kFirstArgument = 8
};

Error materialiseFrom(Function &kernel) {
  SetVector<Function *> needed;
  needed.insert(&kernel);
  bool callsThroughPointer = false;
  for (size_t next = 0; next < needed.size(); ++next) {
    if (Error error = needed[next]->materialize())
      return error;
    for (Instruction &instruction : instructions(*needed[next]))
      if (auto *call = dyn_cast<CallInst>(&instruction)) {
        if (Function *callee = call->getCalledFunction())
          needed.insert(callee);
        else
          callsThroughPointer = true;
      }
  }
  Module &module = *kernel.getParent();
  if (!callsThroughPointer)
    dropUnreadBodies(module);
  return module.materializeAll();
}

/// Rows that are no multiple of a vector would make every access a gather, so they are padded,
/// unless that would move threads to other warps.
unsigned ranksPerRow(abi::Dim3 size, bool wholeWarps) {
  if (wholeWarps || size.y * size.z == 1)
    return size.x;
  return size.x < 16 ? PowerOf2Ceil(size.x) : alignTo(size.x, 8);
}

void limit(Argument &parameter, uint64_t low, uint64_t high) {
  parameter.addAttr(Attribute::get(parameter.getContext(), Attribute::Range,
                                   ConstantRange(APInt(32, low), APInt(32, high + 1))));
  parameter.addAttr(Attribute::NoUndef);
}

Function *createThreadFunction(Function &kernel, const PassOptions &options, unsigned row) {
  IRBuilder<> builder(kernel.getContext());
  SmallVector<Type *> types(kFirstArgument, builder.getInt32Ty());
  types[kContext] = builder.getPtrTy();
  append_range(types, kernel.getFunctionType()->params());
  Function *thread = Function::Create(FunctionType::get(builder.getVoidTy(), types, false),
                                      GlobalValue::InternalLinkage, "thread", kernel.getParent());
  const abi::Dim3 size = options.blockSize;
  const unsigned ranks = row * size.y * size.z;
  thread->addFnAttr(kRanksAttribute, utostr(ranks));
  if (row != size.x) {
    thread->addFnAttr(kRowThreadsAttribute, utostr(size.x));
    thread->addFnAttr(kRowRanksAttribute, utostr(row));
  }
  thread->addFnAttr(Attribute::NoInline);
  thread->setDoesNotThrow();

  rankOf(*thread)->setName("rank");
  limit(*rankOf(*thread), 0, ranks - 1);
  const uint64_t maxGridSize[] = {abi::kMaxGridSize.x / (options.hugeGrid ? 1 : size.x),
                                  abi::kMaxGridSize.y, abi::kMaxGridSize.z};
  for (unsigned axis = 0; axis < 3; ++axis) {
    const uint64_t most = maxGridSize[axis];
    limit(*thread->getArg(kBlockIndex + axis), 0, most - 1);
    limit(*thread->getArg(kGridSize + axis), 1, most);
  }
  SmallVector<Value *> arguments;
  for (const auto &[parameter, place] : zip(kernel.args(), parameterLayout(kernel))) {
    Argument *copy = thread->getArg(kFirstArgument + parameter.getArgNo());
    copy->addAttr(Attribute::get(kernel.getContext(), kOffsetAttribute, utostr(place.offset)));
    if (parameter.hasAttribute(kCheckedAlignmentAttribute))
      copy->addAttr(parameter.getAttributes().getAttribute(kCheckedAlignmentAttribute));
    if (parameter.hasAttribute(kInPlaceAttribute)) {
      AttrBuilder attributes(kernel.getContext(), parameter.getAttributes());
      copy->addAttrs(attributes);
      parameter.removeAttr(Attribute::NoAlias);
    }
    arguments.push_back(copy);
  }
  builder.SetInsertPoint(BasicBlock::Create(kernel.getContext(), "start", thread));
  builder.CreateCall(&kernel, arguments);
  builder.CreateRetVoid();
  return thread;
}

void inlineEverything(Function &thread, const CallGraphEffects &callGraph) {
  SmallVector<CallBase *> calls{cast<CallBase>(&thread.front().front())};
  DenseMap<Function *, bool> recursive;
  unsigned size = 0;
  while (!calls.empty()) {
    CallBase *call = calls.pop_back_val();
    Function *callee = call->getCalledFunction();
    if (!callee || callee->isDeclaration())
      continue;
    auto [known, isNew] = recursive.try_emplace(callee);
    if (isNew)
      known->second = callGraph.isRecursive(*callee);
    if (known->second || (size > kMaxInstructions && !callGraph.effects(*callee)))
      continue;
    size += callee->getInstructionCount();
    const Attribute lockStep = call->getFnAttr(kLockStepAttribute);
    InlineFunctionInfo inlined;
    if (!InlineFunction(*call, inlined).isSuccess())
      continue;
    for (CallBase *inner : inlined.InlinedCallSites)
      if (lockStep.isValid() && (callGraph.effects(*inner) & kPrints))
        inner->addFnAttr(lockStep);
    append_range(calls, inlined.InlinedCallSites);
  }
}

bool isOpaqueCall(const CallInst &call) {
  return !isa<IntrinsicInst>(call) && isOpaque(primitiveOf(&call)) && !isElementwise(call);
}

Error checkCall(const CallInst &call, const CallGraphEffects &callGraph) {
  const Effects effects = isOpaqueCall(call) ? callGraph.calleeEffects(call) : 0;
  const Function *callee = call.getCalledFunction();
  const std::string name =
      callee ? "'" + demangle(sourceName(*callee)) + "'" : "a function through a pointer";
  if (effects & kLeavesTheUnit)
    return createStringError("it calls " + name + ", which may lead into another file");
  if (effects & (kSynchronises | kNeedsLockStep | kSpins | kExits))
    return createStringError("it calls " + name + ", which synchronises and cannot be inlined");
  if (effects & kNeedsOneStack)
    return createStringError("it calls " + name +
                             ", which uses 32-bit local addresses and cannot be inlined");
  return Error::success();
}

std::array<Value *, 3> threadIndex(IRBuilder<> &builder, Value *rank, abi::Dim3 size,
                                   unsigned row) {
  auto digit = [&](unsigned unit, unsigned count, bool last) -> Value * {
    if (count == 1)
      return builder.getInt32(0);
    Value *units = builder.CreateUDiv(rank, builder.getInt32(unit));
    return last ? units : builder.CreateURem(units, builder.getInt32(count));
  };
  return {digit(1, row, size.y * size.z == 1), digit(row, size.y, size.z == 1),
          digit(row * size.y, size.z, true)};
}

void storeAll(IRBuilder<> &builder, ArrayRef<Value *> words, Value *address) {
  for (const auto &[index, word] : enumerate(words))
    builder.CreateStore(word, builder.CreateConstInBoundsGEP1_32(word->getType(), address, index));
}

/// Scalar code finds its thread in the context, so `call` goes through a function that sets it.
void callAsLane(CallInst &call, abi::Dim3 size, unsigned row) {
  Function &thread = *call.getFunction();
  SmallVector<Value *> arguments{rankOf(thread), thread.getArg(kContext)};
  append_range(arguments, call.operands());
  const auto types = map_to_vector(arguments, [](Value *value) { return value->getType(); });
  Function *wrapper = Function::Create(FunctionType::get(call.getType(), types, false),
                                       GlobalValue::InternalLinkage, "as_lane", thread.getParent());
  wrapper->addFnAttr(Attribute::NoInline);
  IRBuilder<> builder(&call);
  CallInst *wrapped = builder.CreateCall(wrapper, arguments);
  for (StringRef mark : {kLockStepAttribute, kAcquiresAttribute})
    if (call.hasFnAttr(mark))
      wrapped->addFnAttr(call.getFnAttr(mark));
  call.replaceAllUsesWith(wrapped);

  builder.SetInsertPoint(BasicBlock::Create(thread.getContext(), "", wrapper));
  const auto [x, y, z] = threadIndex(builder, rankOf(*wrapper), size, row);
  Value *rows = builder.CreateAdd(y, builder.CreateMul(z, builder.getInt32(size.y)));
  static_assert(offsetof(abi::Thread, index) == 0 && offsetof(abi::Thread, rank) == 12);
  storeAll(builder,
           {x, y, z, builder.CreateAdd(x, builder.CreateMul(rows, builder.getInt32(size.x)))},
           wrapper->getArg(kContext));
  call.removeFromParent();
  builder.Insert(&call);
  call.setTailCall(false);
  // To portable IR the indices are constants, so a function that reads them seems to read nothing.
  call.removeFnAttr(Attribute::Memory);
  if (Function *callee = call.getCalledFunction())
    callee->removeFnAttr(Attribute::Memory);
  for (Use &operand : call.operands())
    if (!isa<Constant>(operand))
      operand.set(wrapper->getArg(2 + operand.getOperandNo()));
  if (call.getType()->isVoidTy())
    builder.CreateRetVoid();
  else
    builder.CreateRet(&call);
}

void bindBuiltins(Function &thread, abi::Dim3 size, unsigned row) {
  for (StringRef name : kBuiltinVariables) {
    GlobalVariable *variable = thread.getParent()->getNamedGlobal(name);
    if (!variable)
      continue;
    bindVariable(*variable, [&](IRBuilder<> &builder) {
      const unsigned first = name == "blockIdx" ? kBlockIndex : kGridSize;
      std::array<Value *, 3> words{thread.getArg(first), thread.getArg(first + 1),
                                   thread.getArg(first + 2)};
      if (name == "threadIdx")
        words = threadIndex(builder, rankOf(thread), size, row);
      else if (name == "blockDim")
        words = {builder.getInt32(size.x), builder.getInt32(size.y), builder.getInt32(size.z)};
      Value *copy = IRBuilder<>(&thread.front().front()).CreateAlloca(variable->getValueType());
      storeAll(builder, words, copy);
      return copy;
    });
  }
}

void importEverythingElse(Function &thread) {
  Module &module = *thread.getParent();
  dropAliasesAndLists(module);
  for (GlobalObject &object : module.global_objects()) {
    if (&object == &thread || object.isDeclaration())
      continue;
    object.setComdat(nullptr);
    if (auto *function = dyn_cast<Function>(&object))
      function->deleteBody();
    else if (auto &variable = cast<GlobalVariable>(object);
             !variable.isConstant() || !variable.hasDefinitiveInitializer())
      variable.setInitializer(nullptr);
    makeImport(object);
  }
}

void createEntry(Function &thread, const Function &kernel) {
  IRBuilder<> builder(thread.getContext());
  Type *pointer = builder.getPtrTy(), *word = builder.getInt32Ty();
  Function *entry = Function::Create(
      FunctionType::get(builder.getVoidTy(), {pointer, pointer, pointer, word}, false),
      GlobalValue::ExternalLinkage, kEntryName, thread.getParent());
  entry->setDoesNotThrow();
  Value *context = entry->getArg(0);
  builder.SetInsertPoint(BasicBlock::Create(thread.getContext(), "start", entry));
  auto at = [&](Value *base, size_t offset) {
    return builder.CreateInBoundsPtrAdd(base, builder.getInt64(offset));
  };
  Value *block = builder.CreateLoad(pointer, at(context, offsetof(abi::Thread, block)));
  SmallVector<Value *> arguments{builder.getInt32(0), context};
  for (const size_t field : {offsetof(abi::Block, index), offsetof(abi::Block, gridSize)})
    for (size_t axis = 0; axis < 3; ++axis)
      arguments.push_back(builder.CreateLoad(word, at(block, field + axis * sizeof(uint32_t))));
  append_range(arguments, loadArguments(builder, kernel, entry->getArg(1)));

  const auto [body, done] =
      SplitBlockAndInsertSimpleForLoop(entry->getArg(3), builder.CreateRetVoid()->getIterator());
  builder.SetInsertPoint(body);
  arguments[kBlockIndex] = builder.CreateAdd(arguments[kBlockIndex], done);
  builder.CreateStore(arguments[kBlockIndex], at(block, offsetof(abi::Block, index)));
  builder.CreateCall(&thread, arguments);
  entry->addFnAttr(kernel.getFnAttribute(kDynamicOffsetAttribute));
}

} // namespace

Error specialise(Module &module, const PassOptions &options) {
  Function *kernel = module.getFunction((kDeviceSymbolPrefix + options.kernel).str());
  if (!kernel || !isKernel(*kernel))
    return createStringError("its portable IR is missing");
  if (Error error = materialiseFrom(*kernel))
    return error;
  StripDebugInfo(module);

  const CallGraphEffects callGraph(module);
  const bool wholeWarps = (callGraph.effects(*kernel) & kExchanges) ||
                          any_of(callGraph.functionsFrom(*kernel),
                                 [](Function *function) { return needsWholeWarps(*function); });
  const unsigned row = ranksPerRow(options.blockSize, wholeWarps);
  Function &thread = *createThreadFunction(*kernel, options, row);
  inlineEverything(thread, callGraph);

  SmallVector<CallInst *> opaqueCalls;
  for (Instruction &instruction : instructions(thread))
    if (auto *call = dyn_cast<CallInst>(&instruction)) {
      if (Error error = checkCall(*call, callGraph))
        return error;
      if (!isOpaqueCall(*call))
        continue;
      if (callGraph.effects(*call) & kAcquires)
        call->addFnAttr(Attribute::get(module.getContext(), kAcquiresAttribute));
      opaqueCalls.push_back(call);
    }
  importEverythingElse(thread);
  bindBuiltins(thread, options.blockSize, row);
  for (CallInst *call : opaqueCalls)
    callAsLane(*call, options.blockSize, row);
  createEntry(thread, *kernel);
  return Error::success();
}

} // namespace cucc::codegen
