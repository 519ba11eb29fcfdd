// LLVM keeps a vector of i1 that outlives its block in bytes, so every use would unpack it and
// every definition pack it: four times the cost of a short loop. Within a block it does well.

#include "codegen/simd/WidenMasks.h"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>

using namespace llvm;

namespace cucc::codegen {
namespace {

bool isMask(const Value *value) {
  return value->getType()->isVectorTy() && value->getType()->isIntOrIntVectorTy(1);
}

class MaskWidener {
public:
  void run(Function &function) {
    SmallVector<Instruction *> masks;
    for (Instruction &instruction : instructions(function))
      if (isMask(&instruction))
        masks.push_back(&instruction);
    for (Instruction *mask : masks)
      for (Use *use : to_vector(make_pointer_range(mask->uses()))) {
        auto *user = cast<Instruction>(use->getUser());
        if (!isa<PHINode>(user) && (isa<PHINode>(mask) || user->getParent() != mask->getParent()))
          use->set(IRBuilder<>(user).CreateIsNeg(signsOf(mask)));
      }
    for (Instruction *mask : masks)
      if (isa<PHINode>(mask)) {
        mask->replaceAllUsesWith(PoisonValue::get(mask->getType()));
        mask->eraseFromParent();
      }
  }

private:
  Value *signsOf(Value *mask) {
    if (Value *known = signs.lookup(mask))
      return known;
    Type *type = mask->getType()->getWithNewBitWidth(32);
    IRBuilder<> builder(mask->getContext());
    if (auto *phi = dyn_cast<PHINode>(mask)) {
      PHINode *wide =
          PHINode::Create(type, phi->getNumIncomingValues(), phi->getName(), phi->getIterator());
      signs[phi] = wide;
      for (const auto &[incoming, block] : zip(phi->incoming_values(), phi->blocks()))
        wide->addIncoming(signsOf(incoming), block);
      return wide;
    }
    if (auto *instruction = dyn_cast<Instruction>(mask))
      builder.SetInsertPoint(instruction->getNextNode());
    return signs[mask] = builder.CreateSExt(mask, type);
  }

  DenseMap<Value *, Value *> signs;
};

} // namespace

void widenMasks(Module &module) {
  for (Function &function : module)
    MaskWidener().run(function);
}

} // namespace cucc::codegen
