// A branch from one asm statement to another is hidden from the compiler. With nvcc it works
// because each SSA value has a PTX register of its own for the whole function, which statements use
// in place. An in-out operand keeps its input's register if nothing needs the input afterwards, and
// is otherwise copied just before the statement.
//
// This step gives values the same homes, as allocas, so that the translator may add any edge
// between statements. A home that a branch leaves unwritten holds zero.

#include "codegen/ptx/PinOperands.h"

#include "codegen/ir/Editing.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/IR/CycleInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Transforms/Utils/Local.h>
#include <llvm/Transforms/Utils/PromoteMemToReg.h>

using namespace llvm;

namespace cucc::ptx {

/// Turns variables and arguments into instructions in SSA form.
static void promoteVariables(Function &function) {
  // A branch may enter a variable's scope from outside.
  for (LifetimeIntrinsic *marker : codegen::instructionsOf<LifetimeIntrinsic>(function))
    marker->eraseFromParent();
  DominatorTree dominators(function);
  for (;;) {
    const auto variables =
        filter_to_vector(codegen::instructionsOf<AllocaInst>(function), isAllocaPromotable);
    if (variables.empty())
      break;
    PromoteMemToReg(variables, dominators);
  }
  for (Argument &argument : function.args()) {
    auto *copy =
        new FreezeInst(&argument, "", function.getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
    argument.replaceUsesWithIf(copy, [&](Use &use) { return use.getUser() != copy; });
  }
}

/// The address of a variable is available everywhere, and needs no home.
static bool isVariable(const llvm::Instruction &value) {
  return isa<AllocaInst>(value) && cast<AllocaInst>(value).isStaticAlloca();
}

/// Returns the value of an output operand of `call`, or null if it is unused.
static llvm::Instruction *outputOf(CallInst &call, unsigned index) {
  if (!call.getType()->isStructTy())
    return call.use_empty() ? nullptr : &call;
  for (User *user : call.users())
    if (auto *part = dyn_cast<ExtractValueInst>(user); part && part->getIndices().front() == index)
      return part;
  return nullptr;
}

/// Whether nothing reads `value` once `call` has.
static bool diesAt(const llvm::Instruction &value, const CallInst &call,
                   const DominatorTree &dominators, const CycleInfo &cycles) {
  const Cycle *cycle = cycles.getCycle(call.getParent());
  return (!cycle || cycle->contains(value.getParent())) &&
         all_of(value.users(), [&](const User *user) {
           return user == &call || dominators.dominates(user, &call);
         });
}

/// Returns, for each operand of `statement`, the value whose home is its register, or null. Adds
/// each output that keeps its input's register to `heirs`.
static SmallVector<llvm::Instruction *>
chooseOwners(const AsmStatement &statement, const DominatorTree &dominators,
             const CycleInfo &cycles, DenseMap<llvm::Instruction *, llvm::Instruction *> &heirs) {
  SmallVector<llvm::Instruction *> owners;
  SmallPtrSet<Value *, 4> inherited;
  for (auto [index, operand] : enumerate(statement.operands)) {
    llvm::Instruction *value = operand.argument
                                   ? dyn_cast<llvm::Instruction>(statement.inputOf(operand))
                                   : outputOf(*statement.call, index);
    if (value && (value->getType() != operand.type || isVariable(*value)))
      value = nullptr;
    owners.push_back(operand.tiedTo ? nullptr : value);
    if (!value || !operand.tiedTo || !diesAt(*value, *statement.call, dominators, cycles) ||
        !inherited.insert(value).second)
      continue;
    if (llvm::Instruction *output = std::exchange(owners[*operand.tiedTo], value))
      heirs[output] = value;
  }
  return owners;
}

std::list<AsmStatement> pinOperands(Function &function) {
  promoteVariables(function);
  std::list<AsmStatement> statements = readAsmStatements(function);
  const DominatorTree dominators(function);
  CycleInfo cycles;
  cycles.compute(function);
  DenseMap<llvm::Instruction *, llvm::Instruction *> heirs;
  const auto owners = map_to_vector(statements, [&](const AsmStatement &statement) {
    return chooseOwners(statement, dominators, cycles, heirs);
  });

  // After the split, a value lives across a statement only if it leaves its block.
  splitAt(statements);
  SmallPtrSet<llvm::Instruction *, 16> operands;
  for (const auto &values : owners)
    operands.insert_range(values);
  operands.insert_range(make_first_range(heirs));
  MapVector<llvm::Instruction *, AllocaInst *> homes;
  for (llvm::Instruction *value : codegen::instructionsOf<llvm::Instruction>(function))
    if (!value->use_empty() && !isVariable(*value) &&
        (operands.contains(value) || value->isUsedOutsideOfBlock(value->getParent()) ||
         any_of(value->users(), IsaPred<PHINode>)))
      homes[value] = DemoteRegToStack(*value);

  auto homeOf = [&](llvm::Instruction *value) {
    while (llvm::Instruction *earlier = heirs.lookup(value))
      value = earlier;
    return homes.lookup(value);
  };
  for (llvm::Instruction *heir : make_first_range(heirs))
    if (AllocaInst *own = homes.lookup(heir))
      own->replaceAllUsesWith(homeOf(heir));
  // The entry block ends before the first statement, so it runs once.
  IRBuilder<> builder(function.getContext());
  builder.SetInsertPointPastAllocas(&function);
  for (AllocaInst *home : make_second_range(homes))
    builder.CreateStore(Constant::getNullValue(home->getAllocatedType()), home);
  for (auto [statement, values] : zip(statements, owners))
    for (auto [operand, value] : zip(statement.operands, values))
      operand.slot = value ? homeOf(value) : nullptr;
  // Demotion has put loads in front of the calls.
  splitAt(statements);
  return statements;
}

} // namespace cucc::ptx
