// Compiles device code to PTX that a GPU's tools accept. cucc/ptx_primitives.h has turned the
// primitives into instructions. This file undoes whatever else is particular to cucc, and then runs
// LLVM's NVPTX back end.
#include "cudafe/ir/Ptx.h"

#include "codegen/ir/PortableIr.h"
#include "codegen/library/LinkDeviceLibrary.h"
#include "codegen/portable/DefineArithmetic.h"
#include "codegen/portable/ExpandSharedInitialisers.h"
#include "codegen/portable/KeepDenormals.h"
#include "cudafe/ir/Backend.h"
#include "cudafe/ir/GenerateIr.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/ReplaceConstant.h>
#include <llvm/Transforms/Utils/ModuleUtils.h>

using namespace llvm;

namespace cucc::cudafe {
namespace {

/// Replaces the built-in variable `name`, in each function that uses it, with a local copy that is
/// read from PTX's special registers.
void readFromRegisters(Module &module, StringRef name, StringRef registers) {
  GlobalVariable *variable = module.getNamedGlobal(name);
  if (!variable)
    return;
  convertUsersOfConstantsToInstructions({variable});
  DenseMap<Function *, Value *> copies;
  for (Use &use : make_early_inc_range(variable->uses())) {
    auto *user = dyn_cast<Instruction>(use.getUser());
    if (!user)
      continue;
    Value *&copy = copies[user->getFunction()];
    if (!copy) {
      IRBuilder<> builder(&user->getFunction()->front().front());
      Type *component = builder.getInt32Ty();
      copy = builder.CreateAlloca(ArrayType::get(component, 3));
      for (auto [index, axis] : enumerate(StringRef("xyz"))) {
        std::string intrinsic = formatv("llvm.nvvm.read.ptx.sreg.{}.{}", registers, axis);
        builder.CreateStore(builder.CreateCall(module.getOrInsertFunction(intrinsic, component)),
                            builder.CreateConstGEP1_32(component, copy, index));
      }
    }
    // Clang has cast the variable from the global space to the generic one.
    user->replaceAllUsesWith(copy);
    user->eraseFromParent();
  }
}

void markManagedVariables(Module &module) {
  GlobalVariable *annotations = module.getNamedGlobal("llvm.global.annotations");
  if (!annotations)
    return;
  LLVMContext &context = module.getContext();
  for (Value *operand : annotations->getInitializer()->operands()) {
    auto *entry = cast<Constant>(operand);
    if (StringRef text; getConstantStringInfo(entry->getOperand(1)->stripPointerCasts(), text) &&
                        text == codegen::kManagedAnnotation)
      module.getOrInsertNamedMetadata("nvvm.annotations")
          ->addOperand(MDNode::get(
              context, {ValueAsMetadata::get(entry->getOperand(0)->stripPointerCasts()),
                        MDString::get(context, "managed"),
                        ValueAsMetadata::get(ConstantInt::get(Type::getInt32Ty(context), 1))}));
  }
  annotations->eraseFromParent();
}

/// Turns the calls to cucc's runtime into those that a GPU's driver provides.
void bindRuntimeCalls(Module &module) {
  removeFromUsedLists(module,
                      [](Constant *used) { return used->getName() == "__cucc_assert_fail"; });
  for (StringRef call : {"vprintf", "malloc", "free"})
    if (Function *primitive = module.getFunction(("__cucc_" + call).str()))
      primitive->setName(call);
  for (StringRef name : {"__cxa_pure_virtual", "__cxa_deleted_virtual"})
    if (Function *function = module.getFunction(name); function && function->isDeclaration()) {
      IRBuilder<> builder(BasicBlock::Create(module.getContext(), "", function));
      builder.CreateIntrinsic(Intrinsic::trap, {});
      builder.CreateUnreachable();
      function->setLinkage(GlobalValue::InternalLinkage);
    }
}

void prepareFunction(Function &function, bool relocatable) {
  codegen::defineArithmetic(function);
  // LLVM would reuse a value loaded through a __restrict__ pointer across a barrier.
  for (Argument &parameter : function.args())
    parameter.removeAttr(Attribute::NoAlias);
  for (Instruction &instruction : instructions(function)) {
    // The headers use the single-thread scope for a block, since a block runs on one OS thread.
    if (getAtomicSyncScopeID(&instruction) == SyncScope::SingleThread)
      setAtomicSyncScopeID(&instruction, function.getContext().getOrInsertSyncScopeID("block"));
    // The headers make atomicCAS sequentially consistent for the CPU. In PTX, that ordering would
    // put a fence before it.
    if (auto *swap = dyn_cast<AtomicCmpXchgInst>(&instruction);
        swap && swap->getSuccessOrdering() == AtomicOrdering::SequentiallyConsistent) {
      swap->setSuccessOrdering(AtomicOrdering::AcquireRelease);
      swap->setFailureOrdering(AtomicOrdering::Acquire);
    }
  }
  if (!relocatable && function.getCallingConv() != CallingConv::PTX_Kernel) {
    function.setLinkage(GlobalValue::InternalLinkage);
    function.setComdat(nullptr);
  }
}

/// Refuses the floating-point types that PTX lacks, on which LLVM's back end would end the process.
Error checkFloatingTypes(Module &module) {
  auto isWide = [](const Value *value) {
    return value->getType()->isX86_FP80Ty() || value->getType()->isFP128Ty();
  };
  for (Function &function : module)
    for (Instruction &instruction : instructions(function))
      if (isWide(&instruction) || any_of(instruction.operand_values(), isWide))
        return createStringError(
            formatv("{}: error: '{}' uses long double or __float128, which PTX does not have",
                    module.getSourceFileName(), demangle(function.getName())));
  return Error::success();
}

/// Under -ftz, LLVM's back end flushes half precision too, which nvcc never does. No IR can turn
/// that off for one instruction, so the modifier is taken out of the text. Inline PTX keeps its
/// own.
SmallString<0> keepHalfDenormals(StringRef ptx) {
  SmallString<0> kept;
  bool isInline = false;
  for (StringRef line : split(ptx.rtrim('\n'), '\n')) {
    if (line.ends_with("// begin inline asm") || line.ends_with("// end inline asm"))
      isInline = line.contains("// begin");
    const StringRef opcode = getToken(line).first;
    if (!isInline && (opcode.ends_with(".f16") || opcode.ends_with(".f16x2"))) {
      const auto [before, after] = line.split(".ftz");
      kept.append({before, after, "\n"});
    } else {
      kept.append({line, "\n"});
    }
  }
  return kept;
}

} // namespace

SmallString<0> compileToPtx(Compilation &device) {
  const codegen::DeviceOptions &options = device.job.device;
  LLVMContext context;
  std::unique_ptr<Module> module = generateIr(device, context);
  if (module)
    device.diagnostics.add(codegen::linkDeviceLibrary(*module, options.fastMath));
  if (device.diagnostics.hasErrors())
    return {};

  if (options.flushDenormals)
    codegen::keepDenormals(*module);
  device.diagnostics.add(codegen::expandSharedInitialisers(*module));
  readFromRegisters(*module, "threadIdx", "tid");
  readFromRegisters(*module, "blockIdx", "ctaid");
  readFromRegisters(*module, "blockDim", "ntid");
  readFromRegisters(*module, "gridDim", "nctaid");
  markManagedVariables(*module);
  bindRuntimeCalls(*module);
  for (Function &function : codegen::definedFunctions(*module))
    prepareFunction(function, options.relocatable);
  optimise(device, *module);
  // The optimiser may have turned a switch into a table that holds shared addresses.
  if (!device.diagnostics.hasErrors())
    device.diagnostics.add(codegen::expandSharedInitialisers(*module));
  device.diagnostics.add(checkFloatingTypes(*module));
  if (device.diagnostics.hasErrors())
    return {};
  SmallString<0> ptx = emitPtx(device, *module);
  return options.flushDenormals ? keepHalfDenormals(ptx) : ptx;
}

} // namespace cucc::cudafe
