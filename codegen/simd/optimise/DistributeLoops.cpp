// A GPU thread has room for a tile of 8 x 8 sums. In a gang each sum takes a vector register, so
// most would be loaded and stored around every addition. Loops that each keep a part of the tile in
// registers are quicker, although they repeat some loads:
//
//   for (k ...) { s0 += a * b0; s1 += a * b1; }    =>    for (k ...) s0 += a * b0;
//                                                        for (k ...) s1 += a * b1;
//
// Each sum still adds its terms in the same order.

#include "codegen/simd/optimise/DistributeLoops.h"

#include "codegen/ir/Editing.h"
#include "codegen/simd/analysis/Divergence.h"
#include "codegen/simd/analysis/RegisterPressure.h"
#include "codegen/simd/kernel/Instructions.h"
#include "codegen/target/Target.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Operator.h>
#include <llvm/Transforms/Utils/Cloning.h>

using namespace llvm;

namespace cucc::codegen {
namespace {

using Slice = SetVector<Instruction *>;

/// The instructions of `root`'s block that it depends on, in this iteration or through a phi.
Slice sliceOf(Instruction &root) {
  Slice slice;
  slice.insert(&root);
  for (size_t next = 0; next < slice.size(); ++next)
    for (Value *operand : slice[next]->operands())
      if (auto *source = dyn_cast<Instruction>(operand);
          source && source->getParent() == root.getParent())
        slice.insert(source);
  return slice;
}

/// A value that the loop carries, and that nothing in the loop needs but its own next value.
struct Sum {
  PHINode *phi;
  PHINode *result; ///< Its last value, in the loop's exit.
  /// The loads that take more than a broadcast. Sums that share them belong together.
  SmallVector<Instruction *> costlyLoads = {};
  LoadInst *restore = nullptr;
  StoreInst *save = nullptr;
};

SmallVector<Sum, 0> findSums(BasicBlock &body, BasicBlock &exit, const Divergence &divergence) {
  SmallVector<Sum, 0> sums;
  DenseMap<Instruction *, unsigned> slicesWith;
  for (Instruction *part : sliceOf(*body.getTerminator()))
    ++slicesWith[part];
  for (PHINode &result : exit.phis()) {
    auto *last = dyn_cast<Instruction>(result.getIncomingValue(0));
    if (!last || last->getParent() != &body)
      continue;
    Sum sum{nullptr, &result};
    for (Instruction *part : sliceOf(*last)) {
      ++slicesWith[part];
      if (auto *phi = dyn_cast<PHINode>(part); phi && phi->getIncomingValueForBlock(&body) == last)
        sum.phi = phi;
      if (isa<LoadInst>(part) && !divergence.shapeOf(part).isConstantOver(kTypicalWidth / 4))
        sum.costlyLoads.push_back(part);
    }
    sums.push_back(sum);
  }
  erase_if(sums, [&](const Sum &sum) {
    return !sum.phi || slicesWith[sum.phi] > 1 || !registersFor(*sum.phi, divergence);
  });
  sort(sums, [](const Sum &a, const Sum &b) {
    const auto isEarlier = [](auto *x, auto *y) { return x->comesBefore(y); };
    return a.costlyLoads == b.costlyLoads
               ? isEarlier(a.phi, b.phi)
               : std::ranges::lexicographical_compare(a.costlyLoads, b.costlyLoads, isEarlier);
  });
  return sums;
}

bool isOnlyLoadedAndStored(const Value &pointer) {
  return all_of(pointer.users(), [&](const User *user) {
    if (const auto *store = dyn_cast<StoreInst>(user))
      return store->getValueOperand() != &pointer;
    return isa<LoadInst>(user) || (isa<GEPOperator>(user) && isOnlyLoadedAndStored(*user));
  });
}

/// Returns the array in which `access` keeps a value across barriers, or null.
const Value *arrayOf(const Value *access) {
  const Value *pointer = getLoadStorePointerOperand(access);
  const auto *array = pointer ? dyn_cast<GlobalVariable>(getUnderlyingObject(pointer)) : nullptr;
  return array && isScratch(*array) ? array : nullptr;
}

class Distributor {
public:
  explicit Distributor(const Loop &loop)
      : body(*loop.getHeader()), start(*loop.getLoopPreheader()), exit(*loop.getExitBlock()) {}

  /// Finds the load that restores `sum` just before the loop, and the store that saves it just
  /// after. They can move only if nothing else around the loop uses their array.
  void findMoves(Sum &sum) const {
    auto *load = dyn_cast<LoadInst>(sum.phi->getIncomingValueForBlock(&start));
    auto *store = sum.result->hasOneUse() ? dyn_cast<StoreInst>(sum.result->user_back()) : nullptr;
    const auto usesArray = [&](const Instruction &access) {
      return arrayOf(&access) == arrayOf(load);
    };
    if (load && store && arrayOf(load) && isOnlyLoadedAndStored(*arrayOf(load)) &&
        load->hasOneUse() && load->getParent() == &start && store->getParent() == &exit &&
        load->getPointerOperand() == store->getPointerOperand() &&
        count_if(concat<const Instruction>(start, body, exit), usesArray) == 2) {
      sum.restore = load;
      sum.save = store;
    }
  }

  /// Runs a copy of the loop before it, which takes over `sums`. The other sums are then dead in
  /// the copy, and these are dead in the loop.
  void peelOff(ArrayRef<Sum> sums) {
    ValueToValueMapTy copies;
    BasicBlock *copy = CloneBasicBlock(&body, copies, ".part", body.getParent());
    copies[&body] = copy;
    remapInstructionsInBlocks(copy, copies);
    BasicBlock *between = BasicBlock::Create(body.getContext(), "next_part", body.getParent());
    BranchInst *next = BranchInst::Create(&body, between);
    copy->getTerminator()->replaceSuccessorWith(&exit, between);
    preheader->getTerminator()->replaceSuccessorWith(&body, copy);
    body.replacePhiUsesWith(preheader, between);
    for (const Sum &sum : sums)
      restore(sum, *cast<PHINode>(copies.lookup(sum.phi)));
    preheader = between;
    for (const Sum &sum : sums) {
      replaceAndErase(*sum.result, copies.lookup(sum.result->getIncomingValue(0)));
      if (sum.save)
        sum.save->moveBefore(next->getIterator());
    }
  }

  /// A sum that is restored just before its own loop needs no register during the others.
  void restore(const Sum &sum, PHINode &phi) const {
    if (!sum.restore)
      return;
    Instruction *load = sum.restore->clone();
    load->insertBefore(preheader->getTerminator()->getIterator());
    phi.setIncomingValueForBlock(preheader, load);
  }

private:
  BasicBlock &body, &start, &exit;
  BasicBlock *preheader = &start;
};

bool distribute(const Loop &loop, const Divergence &divergence, const Target &target) {
  // The slices of all sums of a longer loop would take long to find.
  constexpr size_t kMaxBody = 1000;
  // With more work than this for each sum, its load and store hardly count.
  constexpr size_t kMaxWorkPerSum = 5;
  BasicBlock &body = *loop.getHeader();
  if (loop.getNumBlocks() > 1 || !loop.getExitBlock() || body.size() > kMaxBody ||
      divergence.isDivergent(&loop) || size_t(range_size(body.phis())) <= target.vectorRegisters ||
      any_of(body, [](const Instruction &each) {
        return each.mayHaveSideEffects() || (isa<CallInst>(each) && !isPure(each));
      }))
    return false;
  SmallVector<Sum, 0> sums = findSums(body, *loop.getExitBlock(), divergence);
  if (sums.size() <= target.vectorRegisters || body.size() > kMaxWorkPerSum * sums.size())
    return false;

  Distributor distributor(loop);
  for (Sum &sum : sums)
    distributor.findMoves(sum);
  // A quarter of the registers are left for the terms.
  const size_t perLoop =
      std::max(1U, target.vectorRegisters * 3 / 4 / registersFor(*sums.front().phi, divergence));
  ArrayRef<Sum> rest = sums;
  for (; rest.size() > perLoop; rest = rest.drop_front(perLoop))
    distributor.peelOff(rest.take_front(perLoop));
  for (const Sum &sum : rest)
    distributor.restore(sum, *sum.phi);
  return true;
}

} // namespace

void distributeLoops(SimdKernel &kernel, Region &region) {
  // With fewer registers, each part is too small to pay for the loads that it repeats.
  constexpr unsigned kMinRegisters = 32;
  if (kernel.target().vectorRegisters < kMinRegisters)
    return;
  const ControlFlow flow = normalisedFlow(region);
  if (flow.loops.empty())
    return;
  const Divergence divergence(flow, kTypicalWidth);
  // The analyses do not outlive a change, and a region seldom has two such loops.
  for (const Loop *loop : flow.loops.getLoopsInPreorder())
    if (distribute(*loop, divergence, kernel.target()))
      return;
}

} // namespace cucc::codegen
