// To LLVM the address of a shared variable is a constant, so Clang puts `int *p[] = {a, b}` in a
// table and copies from that, and the optimiser makes tables of switches. But the variable has a
// different address in each block, which no table in the object can hold. So the function builds
// the table itself:
//
//   @table = constant [@a, @b]            %table = alloca
//   memcpy(%p, @table)             =>     store [@a, @b], %table
//                                         memcpy(%p, %table)

#include "codegen/portable/ExpandSharedInitialisers.h"

#include "codegen/ir/BuiltinVariables.h"
#include "codegen/ir/Editing.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/ReplaceConstant.h>
#include <llvm/Support/NVPTXAddrSpace.h>
#include <llvm/Transforms/Utils/ModuleUtils.h>

using namespace llvm;

namespace cucc::codegen {
namespace {

bool differsByBlock(const GlobalVariable &variable) {
  return variable.getAddressSpace() == NVPTXAS::ADDRESS_SPACE_SHARED || isBuiltinVariable(variable);
}

/// The variables whose initialisers lead to a shared variable, directly or through each other.
SmallVector<GlobalVariable *> findTables(Module &module) {
  SetVector<Constant *> holders;
  holders.insert_range(make_pointer_range(make_filter_range(module.globals(), differsByBlock)));
  SmallVector<GlobalVariable *> tables;
  for (size_t next = 0; next < holders.size(); ++next)
    for (User *user : holders[next]->users()) {
      auto *holder = dyn_cast<Constant>(user);
      if (!holder || holder->getName().starts_with("llvm.") || !holders.insert(holder))
        continue;
      if (auto *table = dyn_cast<GlobalVariable>(holder))
        tables.push_back(table);
    }
  return tables;
}

AllocaInst *buildLocally(GlobalVariable &table, Function &function) {
  IRBuilder<> builder(&function.getEntryBlock(), function.getEntryBlock().begin());
  builder.SetCurrentDebugLocation({});
  AllocaInst *copy = builder.CreateAlloca(table.getValueType());
  copy->setAlignment(table.getPointerAlignment(table.getDataLayout()));
  builder.SetInsertPointPastAllocas(&function);
  builder.SetCurrentDebugLocation({});
  builder.CreateAlignedStore(table.getInitializer(), copy, copy->getAlign());
  return copy;
}

using Copies = DenseMap<std::pair<GlobalVariable *, Function *>, AllocaInst *>;

/// Makes instructions use their function's copy of `table`. Returns whether any use was changed.
bool redirectUses(GlobalVariable &table, Copies &copies) {
  convertUsersOfConstantsToInstructions({&table});
  const auto uses = filter_to_vector(make_pointer_range(table.uses()),
                                     [](Use *use) { return isa<Instruction>(use->getUser()); });
  for (Use *use : uses) {
    auto *user = cast<Instruction>(use->getUser());
    AllocaInst *&copy = copies[{&table, user->getFunction()}];
    if (!copy)
      copy = buildLocally(table, *user->getFunction());
    if (table.getType() == copy->getType()) {
      use->set(copy);
    } else { // Clang casts a variable in any other space to a generic pointer.
      replaceAndErase(*cast<AddrSpaceCastInst>(user), copy);
    }
  }
  return !uses.empty();
}

} // namespace

Error expandSharedInitialisers(Module &module) {
  const SmallVector<GlobalVariable *> tables = findTables(module);
  if (tables.empty())
    return Error::success();
  for (GlobalVariable *table : tables)
    if (!table->isConstant() || table->isExternallyInitialized())
      return createStringError("error: the variable '" + demangle(table->getName()) +
                               "' cannot be initialised with the address of a __shared__ variable");
  removeFromUsedLists(module, [&](Constant *used) { return is_contained(tables, used); });
  // Building one table may use another.
  Copies copies;
  for (bool changed = true; changed;) {
    changed = false;
    for (GlobalVariable *table : tables)
      changed |= redirectUses(*table, copies);
  }
  for (GlobalVariable *table : tables)
    table->setInitializer(nullptr);
  for (GlobalVariable *table : tables) {
    table->removeDeadConstantUsers();
    table->eraseFromParent();
  }
  return Error::success();
}

} // namespace cucc::codegen
