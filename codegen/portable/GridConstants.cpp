// Clang gives each thread a copy of a scalar parameter, but a __grid_constant__ parameter must have
// one address for the whole grid. So the parameter is passed by reference instead. Its offset in
// the parameter buffer stays the same:
//
//   kernel(i32 %x) {                      kernel(ptr byval(i32) %x) {
//     %copy = alloca i32           =>       use(%x)
//     store %x, %copy                     }
//     use(%copy)
//   }

#include "codegen/portable/GridConstants.h"

#include <llvm/Analysis/CaptureTracking.h>
#include <llvm/IR/AttributeMask.h>

using namespace llvm;

namespace cucc::codegen {
namespace {

/// The store that copies a __grid_constant__ `parameter`, if the copy's address may be observed.
StoreInst *storeToCopy(Argument &parameter) {
  if (!parameter.hasAttribute(kGridConstantAttribute) || parameter.hasByValAttr() ||
      !parameter.hasOneUse())
    return nullptr;
  User *user = parameter.user_back();
  // A bool is stored as a byte.
  if (isa<ZExtInst>(user) && user->hasOneUse())
    user = user->user_back();
  auto *store = dyn_cast<StoreInst>(user);
  return store && isa<AllocaInst>(store->getPointerOperand()) &&
                 PointerMayBeCaptured(store->getPointerOperand(), /*ReturnCaptures=*/false)
             ? store
             : nullptr;
}

void replaceCopy(StoreInst &store, Argument &address) {
  auto *copy = cast<AllocaInst>(store.getPointerOperand());
  Type *type = copy->getAllocatedType();
  AttrBuilder attributes(store.getContext());
  attributes.addByValAttr(type).addAlignmentAttr(store.getDataLayout().getABITypeAlign(type));
  address.removeAttrs(AttributeMask(address.getAttributes()));
  address.addAttrs(attributes.addAttribute(kGridConstantAttribute));
  auto *widened = dyn_cast<Instruction>(store.getValueOperand());
  store.eraseFromParent();
  if (widened)
    widened->eraseFromParent();
  copy->replaceAllUsesWith(&address);
  copy->eraseFromParent();
}

void addressParameters(Function &old) {
  SmallVector<Type *> types;
  for (Argument &parameter : old.args())
    types.push_back(storeToCopy(parameter) ? PointerType::get(old.getContext(), 0)
                                           : parameter.getType());
  Function *kernel = Function::Create(FunctionType::get(old.getReturnType(), types, false),
                                      old.getLinkage(), old.getAddressSpace());
  old.getParent()->getFunctionList().insert(old.getIterator(), kernel);
  kernel->copyAttributesFrom(&old);
  kernel->copyMetadata(&old, 0);
  kernel->setComdat(old.getComdat());
  kernel->takeName(&old);
  kernel->splice(kernel->end(), &old);
  for (auto [before, after] : zip(old.args(), kernel->args()))
    if (StoreInst *store = storeToCopy(before))
      replaceCopy(*store, after);
    else
      before.replaceAllUsesWith(&after);
  old.replaceAllUsesWith(kernel);
  old.eraseFromParent();
}

} // namespace

void addressGridConstants(Module &module) {
  for (Function &function : make_early_inc_range(module))
    if (any_of(function.args(), storeToCopy))
      addressParameters(function);
}

} // namespace cucc::codegen
