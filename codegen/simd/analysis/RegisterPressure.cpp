// As in linear-scan allocation, a value is taken to be live over one interval of the program order.

#include "codegen/simd/analysis/RegisterPressure.h"

using namespace llvm;

namespace cucc::codegen {

/// The instruction up to which `user` keeps `value` live. If a loop needs the value again in its
/// next iteration, that is the end of the loop.
static const Instruction *endOfUse(const Instruction &value, const Instruction &user,
                                   const LoopInfo &loops) {
  const Instruction *end = &user;
  for (const Loop *loop = loops.getLoopFor(user.getParent()); loop; loop = loop->getParentLoop()) {
    const bool isHeaderPhi = isa<PHINode>(user) && user.getParent() == loop->getHeader();
    if (isHeaderPhi && !loop->contains(&value))
      return &user;
    if (isHeaderPhi || !loop->contains(&value))
      end = loop->getLoopLatch()->getTerminator();
  }
  return end;
}

unsigned registersFor(const Instruction &value, const Divergence &divergence) {
  Type *type = value.getType();
  // Strided integers are mostly parts of addresses, which are computed in scalar registers.
  const bool staysScalar =
      type->isIntOrPtrTy() ? !divergence.shapeOf(&value).isVarying() : divergence.isUniform(&value);
  if (staysScalar || !type->isSized() || type->isIntegerTy(1) ||
      isa<ExtractElementInst, InsertElementInst>(value))
    return 0;
  return divideCeil(value.getDataLayout().getTypeStoreSize(type), 4);
}

/// Spills matter in the innermost likely loops, or everywhere if there are none. In unlikely code
/// they matter only in its loops.
static bool isWorthRegisters(const BasicBlock *block, const ControlFlow &flow) {
  const Loop *loop = flow.loops.getLoopFor(block);
  if (flow.isUnlikely(block) && !(loop && flow.isUnlikely(loop->getHeader())))
    return false;
  while (loop && flow.isUnlikely(loop->getHeader()))
    loop = loop->getParentLoop();
  return !flow.hasLikely(loop ? loop->getSubLoops() : flow.loops.getTopLevelLoops());
}

unsigned registerPressure(const Divergence &divergence) {
  const LoopInfo &loops = divergence.flow.loops;
  DenseMap<const Value *, unsigned> positions;
  for (const BasicBlock *block : divergence.flow.order)
    for (const Instruction &instruction : *block)
      positions.try_emplace(&instruction, positions.size());

  std::vector<unsigned> freedAt(positions.size());
  unsigned live = 0, most = 1;
  for (const BasicBlock *block : divergence.flow.order) {
    const bool counts = isWorthRegisters(block, divergence.flow);
    for (const Instruction &value : *block) {
      const unsigned registers = registersFor(value, divergence), position = positions.at(&value);
      unsigned end = position;
      for (const User *user : value.users())
        end = std::max(end, positions.lookup(endOfUse(value, *cast<Instruction>(user), loops)));
      freedAt[end] += registers;
      live += registers - freedAt[position];
      if (counts)
        most = std::max(most, live);
    }
  }
  return most;
}

} // namespace cucc::codegen
