// A function that is not inlined may use a shared variable on behalf of several kernels, so each
// variable has one offset for the whole unit. Two variables may overlap unless some kernel reaches
// both. With relocatable device code, a variable that another unit may reach or name is placed at
// registration instead.

#include "codegen/portable/LayOutShared.h"

#include "codegen/ir/CallGraphEffects.h"
#include "codegen/ir/Globals.h"
#include "cucc/abi/device.h"
#include "cucc/abi/objects.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/ReplaceConstant.h>

using namespace llvm;

namespace cucc::codegen {
namespace {

constexpr StringLiteral kLinkedAttribute = "cucc.linked";

using Variables = SetVector<GlobalVariable *>;
using Uses = DenseMap<Function *, Variables>;

Align declaredAlignment(const GlobalVariable &variable) {
  return variable.getPointerAlignment(variable.getDataLayout());
}

uint64_t offsetOf(const GlobalVariable &shared) {
  uint64_t offset = 0;
  to_integer(shared.getAttribute(kSharedOffsetAttribute).getValueAsString(), offset);
  return offset;
}

bool isStaticShared(const GlobalVariable &variable) {
  return isShared(variable) && variable.getName() != kDynamicSharedName;
}

/// A variable whose mangled name starts with _ZZ is local to a function, so no other unit names it.
bool otherUnitsMayName(const GlobalVariable &shared) {
  return !shared.hasLocalLinkage() && !sourceName(shared).starts_with("_ZZ");
}

Uses findUses(Module &module) {
  Uses uses;
  for (GlobalVariable &variable : module.globals()) {
    if (!isStaticShared(variable))
      continue;
    convertUsersOfConstantsToInstructions({&variable});
    for (User *user : variable.users())
      if (auto *instruction = dyn_cast<Instruction>(user))
        uses[instruction->getFunction()].insert(&variable);
  }
  return uses;
}

Variables variablesFrom(Function &root, const CallGraphEffects &callGraph, const Uses &uses) {
  Variables reached;
  for (Function *function : callGraph.functionsFrom(root))
    reached.insert_range(uses.lookup(function));
  return reached;
}

void placeAtRegistration(GlobalVariable &shared) {
  shared.addAttribute(kLinkedAttribute);
  GlobalVariable *offset = linkedOffsetOf(shared);
  if (shared.isDeclaration())
    return;
  offset->setInitializer(Constant::getNullValue(offset->getValueType()));
  offset->setLinkage(shared.getLinkage());
  if (shared.hasComdat())
    offset->setComdat(shared.getParent()->getOrInsertComdat(offset->getName()));
}

/// Whether `shared` belongs to an inline function, of which other units may have inlined copies.
bool isOfInlineCallee(const GlobalVariable &shared, const Function &kernel) {
  StringRef encoding = sourceName(kernel);
  encoding.consume_front("_Z");
  return shared.isWeakForLinker() && !sourceName(shared).starts_with(("_ZZ" + encoding).str());
}

/// Returns the lowest offset at which `variable` overlaps none of `others`. Arrays start on a cache
/// line.
uint64_t firstFit(const GlobalVariable &variable, SmallVector<GlobalVariable *> others) {
  constexpr uint64_t kCacheLine = 64;
  const uint64_t bytes = sizeOf(variable);
  const Align alignment =
      std::max(declaredAlignment(variable),
               bytes >= kCacheLine ? Align(kCacheLine) : alignmentForCasts(bytes));
  sort(others, [](auto *a, auto *b) { return offsetOf(*a) < offsetOf(*b); });
  uint64_t offset = alignTo(abi::kFirstSharedOffset, alignment);
  for (GlobalVariable *other : others)
    if (offset + bytes > offsetOf(*other))
      offset = std::max(offset, alignTo(offsetOf(*other) + sizeOf(*other), alignment));
  return offset;
}

/// Records how much shared memory `kernel` uses, and where its dynamic part starts.
Error recordTotals(Function &kernel, const Variables &variables) {
  uint64_t bytes = 0, end = abi::kFirstSharedOffset;
  for (GlobalVariable *variable : variables) {
    bytes = alignTo(bytes, declaredAlignment(*variable)) + sizeOf(*variable);
    if (!linkedOffsetOf(*variable))
      end = std::max(end, offsetOf(*variable) + sizeOf(*variable));
  }
  if (bytes > abi::kDefaultSharedBytesPerBlock || end > abi::kLinkedSharedOffset / 2)
    return createStringError("error: kernel '" + demangle(sourceName(kernel)) +
                             "' uses too much shared data (" + Twine(bytes) + " bytes, " +
                             Twine(abi::kDefaultSharedBytesPerBlock) + " at most)");
  kernel.addFnAttr(kSharedBytesAttribute, utostr(bytes));
  kernel.addFnAttr(kDynamicOffsetAttribute, utostr(alignTo(end, abi::kSharedArenaAlignment)));
  return Error::success();
}

} // namespace

GlobalVariable *linkedOffsetOf(GlobalVariable &shared) {
  if (!shared.hasAttribute(kLinkedAttribute))
    return nullptr;
  return shared.getParent()->getOrInsertGlobal((shared.getName() + ".offset").str(),
                                               Type::getInt32Ty(shared.getContext()));
}

Value *sharedAddress(IRBuilder<> &builder, Value *arena, GlobalVariable &shared) {
  Value *offset = builder.getInt64(offsetOf(shared));
  if (GlobalVariable *linked = linkedOffsetOf(shared))
    offset =
        builder.CreateZExt(builder.CreateLoad(builder.getInt32Ty(), linked), offset->getType());
  return builder.CreateInBoundsPtrAdd(arena, offset, sourceName(shared));
}

Error layOutShared(Module &module) {
  const CallGraphEffects callGraph(module);
  const Uses uses = findUses(module);
  for (GlobalVariable &variable : module.globals())
    if (isRelocatable(module) && isStaticShared(variable) && otherUnitsMayName(variable))
      placeAtRegistration(variable);
  MapVector<Function *, Variables> kernels;
  // Two variables conflict if one kernel reaches both.
  MapVector<GlobalVariable *, Variables> conflicts;
  for (Function &function : module) {
    if (isKernel(function)) {
      const Variables &variables = kernels[&function] = variablesFrom(function, callGraph, uses);
      for (GlobalVariable *variable : variables) {
        conflicts[variable].insert_range(variables);
        if (callGraph.effects(function) & kLeavesTheUnit && isOfInlineCallee(*variable, function))
          placeAtRegistration(*variable);
      }
    } else if (isRelocatable(module) &&
               (!function.hasLocalLinkage() || function.hasAddressTaken())) {
      for (GlobalVariable *variable : variablesFrom(function, callGraph, uses))
        placeAtRegistration(*variable);
    }
  }

  for (auto &[variable, others] : conflicts) {
    if (linkedOffsetOf(*variable))
      continue;
    const auto placed = make_filter_range(others, [](auto *other) { return offsetOf(*other); });
    variable->addAttribute(kSharedOffsetAttribute, utostr(firstFit(*variable, to_vector(placed))));
  }
  for (auto &[kernel, variables] : kernels)
    if (Error error = recordTotals(*kernel, variables))
      return error;
  return Error::success();
}

} // namespace cucc::codegen
