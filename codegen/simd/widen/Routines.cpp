#include "codegen/simd/widen/Routines.h"

#include "codegen/ir/Editing.h"
#include "codegen/ir/InlineLate.h"
#include "codegen/simd/kernel/Instructions.h"

#include <llvm/Support/SaveAndRestore.h>
#include <llvm/Transforms/Utils/Cloning.h>

using namespace llvm;

namespace cucc::codegen {
namespace {

/// A routine is inlined if that adds at most this many instructions.
constexpr unsigned kMaxGrowth = 200;

std::string symbolOf(const Routine &routine, unsigned width, ArrayRef<Value *> arguments) {
  std::string symbol;
  raw_string_ostream stream(symbol);
  stream << routine.name << " for " << width << " lanes";
  for (const Value *argument : arguments)
    stream << ", " << *argument->getType();
  return symbol;
}

/// The types of the results are known only once the body has been emitted, so the body is then
/// moved to a function that returns them.
Function *define(Gang &gang, Module &module, ArrayRef<Value *> arguments, bool hasMask,
                 function_ref<Values(ArrayRef<Value *>)> body) {
  IRBuilder<> &builder = gang.builder;
  const IRBuilder<>::InsertPointGuard backToCaller(builder);
  Function *draft = Function::Create(signatureFor(builder.getVoidTy(), arguments),
                                     GlobalValue::InternalLinkage, "", module);
  builder.SetInsertPoint(BasicBlock::Create(module.getContext(), "start", draft));
  Values parameters(make_pointer_range(draft->args()));
  const SaveAndRestore<Value *> mask(
      gang.mask, hasMask ? builder.CreateBitCast(parameters.pop_back_val(), gang.mask->getType())
                         : gang.divergence.allLanes());
  const Values results = body(parameters);
  Type *type =
      StructType::get(module.getContext(), map_to_vector(results, std::mem_fn(&Value::getType)));
  builder.CreateRet(makeFromParts(builder, type, [&](unsigned index) { return results[index]; }));

  Function *function =
      Function::Create(signatureFor(type, arguments), GlobalValue::InternalLinkage, "", module);
  function->splice(function->end(), draft);
  for (const auto &[old, parameter] : zip(draft->args(), function->args()))
    old.replaceAllUsesWith(&parameter);
  draft->eraseFromParent();
  return function;
}

} // namespace

Values callRoutine(Gang &gang, const Routine &routine, ArrayRef<Value *> operands,
                   function_ref<Values(ArrayRef<Value *>)> body) {
  Module &module = *gang.builder.GetInsertBlock()->getModule();
  const bool hasMask = routine.readsMask && !isFull(gang.mask);
  Values arguments(operands);
  if (hasMask)
    arguments.push_back(gang.bits(gang.mask));
  const std::string symbol = symbolOf(routine, gang.width, arguments) + (hasMask ? " mask" : "");
  Function *function = module.getFunction(symbol);
  if (!function) {
    function = define(gang, module, arguments, hasMask, body);
    function->setName(symbol);
    function->addFnAttr(kRoutineAttribute);
    function->setMemoryEffects(routine.effects);
    function->setDoesNotThrow();
    function->setWillReturn();
  }
  CallInst *call = gang.builder.CreateCall(function, arguments);
  if (gang.isRare)
    call->addFnAttr(Attribute::Cold);
  return map_to_vector(seq(partCount(call->getType())),
                       [&](unsigned index) { return getPart(gang.builder, call, index); });
}

void inlineCheapRoutines(Module &module) {
  for (Function &routine : make_early_inc_range(module)) {
    if (!routine.hasFnAttribute(kRoutineAttribute))
      continue;
    auto calls = map_to_vector(routine.users(), CastTo<CallInst>);
    if (calls.size() > 1)
      erase_if(calls, [](const CallInst *call) { return call->hasFnAttr(Attribute::Cold); });
    const size_t copies = calls.size() - (calls.size() == routine.getNumUses() && !calls.empty());
    if (isMathStep(&routine) || copies * routine.getInstructionCount() <= kMaxGrowth)
      for (CallInst *call : calls) {
        InlineFunctionInfo inlined;
        InlineFunction(*call, inlined, /*MergeAttributes=*/false, nullptr,
                       /*InsertLifetime=*/false);
      }
    if (routine.use_empty())
      routine.eraseFromParent();
  }
}

} // namespace cucc::codegen
