// This pass cuts one kernel out of an object's portable IR, inlines what it calls, and fixes the
// shape of its blocks. blockDim becomes a constant and threadIdx becomes arithmetic on the rank,
// from which later passes read how each value varies across a gang:
//
//   entry:              for each block { thread(0, blockIdx, gridDim, arguments); }
//   thread(rank, ...):  threadIdx = {rank % 16, rank / 16, 0};  kernel(arguments);
//
// A call that cannot be inlined (recursion, an unknown target, the runtime) stays a call to the
// scalar code in the user's object, made once for each lane. That is right only if the callee never
// waits for another thread. Variables are imported from the object too.

#include "codegen/simd/prepare/Specialise.h"

#include "codegen/ir/BuiltinVariables.h"
#include "codegen/ir/CallGraphEffects.h"
#include "codegen/ir/Editing.h"
#include "codegen/ir/Imports.h"
#include "codegen/ir/InlineLate.h"
#include "codegen/ir/Parameters.h"
#include "codegen/ir/Primitives.h"
#include "codegen/portable/CommonUpdates.h"
#include "codegen/simd/kernel/Instructions.h"
#include "codegen/simd/prepare/PromoteCall.h"
#include "codegen/target/Target.h"
#include "cucc/abi/device.h"

#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Cloning.h>

#include <cstddef>

using namespace llvm;

namespace cucc::codegen {
namespace {

/// To bound compile time, past this size calls are inlined only if they concern other threads or
/// stand for one operation.
constexpr unsigned kMaxInstructions = 60000;
/// The predicted compile time does not include the targets of calls through pointers, so only this
/// many of their instructions are inlined for speed.
constexpr unsigned kMaxPromotedInstructions = 2000;

/// The region's parameters begin with one for each Role before Argument, in that order.
constexpr unsigned kFirstArgument = unsigned(Role::Argument);

Argument *axisOf(const Region &thread, Role first, unsigned axis) {
  return thread.parameter(Role(unsigned(first) + axis));
}

/// Reads the functions that `kernel` may call from a lazily loaded module.
Error materialiseFrom(Function &kernel) {
  SetVector<Function *> needed;
  needed.insert(&kernel);
  bool callsThroughPointer = false;
  for (size_t next = 0; next < needed.size(); ++next) {
    if (Error error = needed[next]->materialize())
      return error;
    for (CallInst *call : instructionsOf<CallInst>(*needed[next])) {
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

/// The threads of a block, numbered by rank.
struct BlockShape {
  /// If the length of a row were not a multiple of a vector's, every access would be a gather. So
  /// rows are padded with ranks that have no thread, unless the kernel can tell which warp a thread
  /// is in.
  BlockShape(abi::Dim3 size, bool wholeWarps) : size(size), row(size.x) {
    if (!wholeWarps && size.y * size.z > 1)
      row = size.x < 16 ? PowerOf2Ceil(size.x) : alignTo(size.x, 8);
  }

  std::array<Value *, 3> threadIndex(IRBuilder<> &builder, Value *rank) const {
    auto digit = [&](unsigned unit, unsigned count, bool last) -> Value * {
      if (count == 1)
        return builder.getInt32(0);
      Value *units = builder.CreateUDiv(rank, builder.getInt32(unit));
      return last ? units : builder.CreateURem(units, builder.getInt32(count));
    };
    return {digit(1, row, size.y * size.z == 1), digit(row, size.y, size.z == 1),
            digit(row * size.y, size.z, true)};
  }

  abi::Dim3 size;
  unsigned row; ///< The ranks in a row.
};

void setRange(Argument &parameter, uint64_t low, uint64_t high) {
  parameter.addAttr(Attribute::get(parameter.getContext(), Attribute::Range,
                                   ConstantRange(APInt(32, low), APInt(32, high + 1))));
  parameter.addAttr(Attribute::NoUndef);
}

/// Adds the region, which for now only calls `source`.
Region &addRegion(SimdKernel &kernel, Function &source, const BlockShape &shape) {
  LLVMContext &context = source.getContext();
  IRBuilder<> builder(context);
  SmallVector<Type *> types(kFirstArgument, builder.getInt32Ty());
  types[unsigned(Role::Context)] = builder.getPtrTy();
  append_range(types, source.getFunctionType()->params());
  Function *function = Function::Create(FunctionType::get(builder.getVoidTy(), types, false),
                                        GlobalValue::InternalLinkage, "thread", kernel.module());
  function->addFnAttr(Attribute::NoInline);
  function->setDoesNotThrow();

  const auto [size, row] = shape;
  Region &thread = kernel.add({function, {}, row * size.y * size.z});
  if (row != size.x)
    thread.padding = {size.x, row};
  for (const unsigned role : seq(kFirstArgument))
    thread.parameters.push_back({Role(role)});
  SmallVector<Value *> arguments;
  for (const auto &[parameter, place] : zip(source.args(), parameterLayout(source))) {
    Argument *copy = function->getArg(thread.parameters.size());
    thread.parameters.push_back({Role::Argument, place.offset});
    if (parameter.hasAttribute(kCheckedAlignmentAttribute))
      copy->addAttr(parameter.getAttributes().getAttribute(kCheckedAlignmentAttribute));
    if (parameter.hasAttribute(kInPlaceAttribute)) {
      AttrBuilder attributes(context, parameter.getAttributes());
      copy->addAttrs(attributes);
      parameter.removeAttr(Attribute::NoAlias);
    }
    arguments.push_back(copy);
  }
  builder.SetInsertPoint(BasicBlock::Create(context, "start", function));
  builder.CreateCall(&source, arguments);
  builder.CreateRetVoid();

  thread.rank()->setName("rank");
  setRange(*thread.rank(), 0, thread.rankCount - 1);
  const uint64_t maxGridSize[] = {abi::kMaxGridSize.x / (kernel.options.hugeGrid ? 1 : size.x),
                                  abi::kMaxGridSize.y, abi::kMaxGridSize.z};
  for (const auto &[axis, most] : enumerate(maxGridSize)) {
    setRange(*axisOf(thread, Role::BlockX, axis), 0, most - 1);
    setRange(*axisOf(thread, Role::GridX, axis), 1, most);
  }
  return thread;
}

/// Marks `function` as a routine if it is a formula that share-narrow-floats, share-formulas or
/// keep-cpu-operations has left for the JIT.
void markIfFormula(Function &function, const Target &target) {
  const bool isOneOperation = function.hasFnAttribute(Attribute::AlwaysInline) ||
                              isInlinedLate(function, kDotProduct) ||
                              (isMathStep(&function) && target.hasMathSteps);
  if (!isOneOperation || !function.isSpeculatable() || function.getReturnType()->isVoidTy())
    return;
  for (CallInst *call : instructionsOf<CallInst>(function))
    if (InlineFunctionInfo inlined; isMathStep(call->getCalledFunction()) && !target.hasMathSteps)
      InlineFunction(*call, inlined);
  for (BasicBlock &block : make_early_inc_range(function))
    MergeBlockIntoPredecessor(&block);
  const auto isNumber = [](const Value *value) {
    return value->getType()->isIntegerTy() || value->getType()->isFloatingPointTy();
  };
  const auto widensAsItIs = [&](const Instruction &step) {
    if (const auto *call = dyn_cast<CallInst>(&step))
      return isMathStep(call->getCalledFunction()) ||
             is_contained({Intrinsic::fabs, Intrinsic::fma, Intrinsic::copysign, Intrinsic::trunc,
                           Intrinsic::sqrt, Intrinsic::is_fpclass},
                          call->getIntrinsicID());
    return isa<BinaryOperator, UnaryOperator, CastInst, CmpInst, SelectInst, FreezeInst>(step) &&
           !step.isIntDivRem() && isNumber(&step);
  };
  if (function.size() == 1 && isa<ReturnInst>(function.front().back()) &&
      all_of(make_pointer_range(function.args()), isNumber) &&
      all_of(drop_end(function.front()), widensAsItIs)) {
    function.removeFnAttr(Attribute::AlwaysInline);
    function.addFnAttr(kRoutineAttribute);
  }
}

void inlineEverything(Function &thread, const CallGraphEffects &callGraph) {
  SmallVector<CallBase *> calls{cast<CallBase>(&thread.front().front())};
  DenseMap<Function *, bool> recursive;
  unsigned size = 0, promotionBudget = kMaxPromotedInstructions;
  while (!calls.empty()) {
    CallBase *call = calls.pop_back_val();
    if (call->isIndirectCall() && size <= kMaxInstructions)
      append_range(calls, promoteCall(cast<CallInst>(*call), callGraph, promotionBudget));
    Function *callee = call->getCalledFunction();
    if (!callee || callee->isDeclaration() || callee->hasFnAttribute(kRoutineAttribute))
      continue;
    auto [known, isNew] = recursive.try_emplace(callee);
    if (isNew)
      known->second = callGraph.isRecursive(*callee);
    const bool isOptional =
        !callGraph.effects(*callee) && !callee->hasFnAttribute(Attribute::AlwaysInline);
    if (known->second || (size > kMaxInstructions && isOptional))
      continue;
    size += callee->getInstructionCount();
    const Attribute lockStep = call->getFnAttr(kLockStepAttribute);
    InlineFunctionInfo inlined;
    if (!InlineFunction(*call, inlined).isSuccess())
      continue;
    // If the lanes make a call in lock step so that they print in order, the inlined calls that
    // print inherit the attribute.
    for (CallBase *inner : inlined.InlinedCallSites)
      if (lockStep.isValid() && (callGraph.effects(*inner) & kPrints))
        inner->addFnAttr(lockStep);
    append_range(calls, inlined.InlinedCallSites);
  }
}

/// Makes the regions with common updates run in gangs of a whole warp, by asking for its lanes.
void keepUpdatesInStep(Function &thread) {
  for (StoreInst *store : instructionsOf<StoreInst>(thread))
    if (isCommonUpdate(*store)) {
      IRBuilder<> builder(store);
      callPrimitive(builder, Primitive::ActiveMask);
    }
}

/// Whether `call` is to a function that has no vector form, so that each lane must call it.
bool isScalarCall(const CallInst *call) {
  return !isa<IntrinsicInst>(call) && isOpaque(primitiveOf(call)) && !isElementwise(*call);
}

Error checkScalarCall(const CallInst &call, Effects calleeEffects) {
  constexpr std::pair<Effects, StringLiteral> kObstacles[] = {
      {kLeavesTheUnit, "may lead into another file"},
      {kNeedsInlining, "synchronises and cannot be inlined"},
      {kNeedsOneStack, "uses 32-bit local addresses and cannot be inlined"}};
  const Function *callee = call.getCalledFunction();
  for (const auto &[effects, reason] : kObstacles)
    if (calleeEffects & effects) {
      const std::string name =
          callee ? "'" + demangle(sourceName(*callee)) + "'" : "a function through a pointer";
      return createStringError("it calls " + name + ", which " + reason);
    }
  return Error::success();
}

void storeAll(IRBuilder<> &builder, ArrayRef<Value *> words, Value *address) {
  for (const auto &[index, word] : enumerate(words))
    builder.CreateStore(word, builder.CreateConstInBoundsGEP1_32(word->getType(), address, index));
}

/// Scalar code reads threadIdx from the context, so `call` is wrapped in a function that stores the
/// lane's index there first.
void callAsLane(const Region &thread, CallInst &call, const BlockShape &shape) {
  SmallVector<Value *> arguments{thread.rank(), thread.parameter(Role::Context)};
  append_range(arguments, call.operands());
  Function *wrapper = Function::Create(signatureFor(call.getType(), arguments),
                                       GlobalValue::InternalLinkage, "as_lane", thread.module());
  Argument *rank = wrapper->getArg(0), *context = wrapper->getArg(1);
  wrapper->addFnAttr(Attribute::NoInline);
  IRBuilder<> builder(&call);
  CallInst *wrapped = builder.CreateCall(wrapper, arguments);
  for (StringRef mark : {kLockStepAttribute, kAcquiresAttribute})
    if (call.hasFnAttr(mark))
      wrapped->addFnAttr(call.getFnAttr(mark));
  call.replaceAllUsesWith(wrapped);

  builder.SetInsertPoint(BasicBlock::Create(call.getContext(), "", wrapper));
  const auto [x, y, z] = shape.threadIndex(builder, rank);
  Value *rows = builder.CreateAdd(y, builder.CreateMul(z, builder.getInt32(shape.size.y)));
  static_assert(offsetof(abi::Thread, index) == 0 && offsetof(abi::Thread, rank) == 12);
  storeAll(builder,
           {x, y, z, builder.CreateAdd(x, builder.CreateMul(rows, builder.getInt32(shape.size.x)))},
           context);
  call.removeFromParent();
  builder.Insert(&call);
  call.setTailCall(false);
  // In portable IR threadIdx is a constant, so the callee may wrongly claim to read no memory.
  call.removeFnAttr(Attribute::Memory);
  if (Function *callee = call.getCalledFunction())
    callee->removeFnAttr(Attribute::Memory);
  for (Use &operand : call.operands())
    if (!isa<Constant>(operand))
      operand.set(wrapper->getArg(2 + operand.getOperandNo()));
  builder.CreateRet(call.getType()->isVoidTy() ? nullptr : &call);
}

/// Replaces threadIdx, blockIdx, blockDim and gridDim by local variables, which simplify promotes.
void bindBuiltins(const Region &thread, const BlockShape &shape) {
  for (StringRef name : kBuiltinVariables) {
    GlobalVariable *variable = thread.module().getNamedGlobal(name);
    if (!variable)
      continue;
    bindVariable(*variable, [&](IRBuilder<> &builder) {
      const Role first = name == "blockIdx" ? Role::BlockX : Role::GridX;
      std::array<Value *, 3> words{axisOf(thread, first, 0), axisOf(thread, first, 1),
                                   axisOf(thread, first, 2)};
      if (name == "threadIdx")
        words = shape.threadIndex(builder, thread.rank());
      else if (name == "blockDim")
        words = {builder.getInt32(shape.size.x), builder.getInt32(shape.size.y),
                 builder.getInt32(shape.size.z)};
      Value *copy =
          IRBuilder<>(&thread.function().front().front()).CreateAlloca(variable->getValueType());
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
    auto *function = dyn_cast<Function>(&object);
    if (function && function->hasFnAttribute(kRoutineAttribute)) {
      function->setLinkage(GlobalValue::InternalLinkage);
      continue;
    }
    if (function)
      function->deleteBody();
    else if (auto &variable = cast<GlobalVariable>(object);
             !variable.isConstant() || !variable.hasDefinitiveInitializer())
      variable.setInitializer(nullptr);
    makeImport(object);
  }
}

void createEntry(SimdKernel &kernel, const Region &thread, const Function &source) {
  using enum SimdKernel::EntryParameter;
  IRBuilder<> builder(source.getContext());
  Type *pointer = builder.getPtrTy(), *word = builder.getInt32Ty();
  Function *entry = Function::Create(
      FunctionType::get(builder.getVoidTy(), {pointer, pointer, pointer, word}, false),
      GlobalValue::ExternalLinkage, kEntryName, kernel.module());
  entry->setDoesNotThrow();
  Value *context = kernel.parameter(Context);
  builder.SetInsertPoint(BasicBlock::Create(source.getContext(), "start", entry));
  auto at = [&](Value *base, size_t offset) {
    return builder.CreateInBoundsPtrAdd(base, builder.getInt64(offset));
  };
  Value *block = builder.CreateLoad(pointer, at(context, offsetof(abi::Thread, block)));
  SmallVector<Value *> arguments{builder.getInt32(0), context};
  for (const size_t field : {offsetof(abi::Block, index), offsetof(abi::Block, gridSize)})
    for (size_t axis = 0; axis < 3; ++axis)
      arguments.push_back(builder.CreateLoad(word, at(block, field + axis * sizeof(uint32_t))));
  append_range(arguments, loadArguments(builder, source, kernel.parameter(Arguments)));

  const auto [body, done] = SplitBlockAndInsertSimpleForLoop(
      kernel.parameter(BlockCount), builder.CreateRetVoid()->getIterator());
  builder.SetInsertPoint(body);
  Value *&blockX = arguments[unsigned(Role::BlockX)];
  blockX = builder.CreateAdd(blockX, done);
  builder.CreateStore(blockX, at(block, offsetof(abi::Block, index)));
  builder.CreateCall(&thread.function(), arguments);
}

} // namespace

Error specialise(SimdKernel &kernel) {
  Module &module = kernel.module();
  Function *source = module.getFunction((kDeviceSymbolPrefix + kernel.name()).str());
  if (!source || !isKernel(*source))
    return createStringError("its portable IR is missing");
  if (Error error = materialiseFrom(*source))
    return error;
  StripDebugInfo(module);
  for (Function &function : definedFunctions(module))
    markIfFormula(function, kernel.target());

  const CallGraphEffects callGraph(module);
  const bool wholeWarps = (callGraph.effects(*source) & kExchanges) ||
                          any_of(callGraph.functionsFrom(*source),
                                 [](Function *function) { return needsWholeWarps(*function); });
  const BlockShape shape(kernel.options.blockSize, wholeWarps);
  const Region &thread = addRegion(kernel, *source, shape);
  inlineEverything(thread.function(), callGraph);
  if (shape.size.x > 1)
    keepUpdatesInStep(thread.function());

  const auto scalarCalls =
      filter_to_vector(instructionsOf<CallInst>(thread.function()), isScalarCall);
  for (CallInst *call : scalarCalls) {
    if (Error error = checkScalarCall(*call, callGraph.calleeEffects(*call)))
      return error;
    if (callGraph.effects(*call) & kAcquires)
      call->addFnAttr(Attribute::get(module.getContext(), kAcquiresAttribute));
  }
  importEverythingElse(thread.function());
  bindBuiltins(thread, shape);
  for (CallInst *call : scalarCalls)
    callAsLane(thread, *call, shape);
  createEntry(kernel, thread, *source);
  kernel.dynamicSharedOffset = source->getFnAttributeAsParsedInteger(kDynamicOffsetAttribute);
  return Error::success();
}

} // namespace cucc::codegen
