// Gotos can enter a cycle in several places, and the passes that follow know only natural loops.
// Every edge to an entry is redirected to one new header, which dispatches to the original entry:
//
//      start                  start
//      /   \                    |
//     A <-> B       =>    +-> header <-+
//                         |   /    \   |
//                         +- A      B -+
//
// An edge whose target dominates its source is already the back edge of a natural loop, and is left
// alone. LLVM has a pass for this, which in version 22 miscompiles a branch whose two targets are
// both entries.

#include "codegen/portable/MakeReducible.h"

#include "codegen/ir/Assert.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/CycleInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

using namespace llvm;

namespace cucc::codegen {
namespace {

/// A group of edges to one entry: either all the edges from inside the cycle, or all the edges from
/// outside.
struct Edges {
  unsigned entry;
  SmallSetVector<BasicBlock *, 4> sources;
  BasicBlock *merged = nullptr; ///< A block that all these edges pass through.
};

const Cycle *outermostIrreducible(const CycleInfo &cycles) {
  SmallVector<const Cycle *> pending(cycles.toplevel_cycles());
  while (!pending.empty()) {
    const Cycle *cycle = pending.pop_back_val();
    if (!cycle->isReducible())
      return cycle;
    append_range(pending, cycle->children());
  }
  return nullptr;
}

SmallVector<Edges> edgesToEntries(const Cycle &cycle) {
  const DominatorTree dominators(*cycle.getHeader()->getParent());
  SmallVector<Edges> all;
  for (const auto &[index, entry] : enumerate(cycle.getEntries())) {
    Edges inner{unsigned(index), {}}, outer = inner;
    for (BasicBlock *source : predecessors(entry))
      if (!dominators.dominates(entry, source))
        (cycle.contains(source) ? inner : outer).sources.insert(source);
    CUCC_ASSERT(!inner.sources.empty() && !outer.sources.empty(),
                "an entry of an irreducible cycle is reached from inside and from outside");
    all.append({outer, inner});
  }
  return all;
}

void addHeader(const Cycle &cycle) {
  const ArrayRef<BasicBlock *> entries = cycle.getEntries();
  SmallVector<Edges> all = edgesToEntries(cycle);
  for (Edges &edges : all)
    edges.merged = SplitBlockPredecessors(entries[edges.entry], edges.sources.getArrayRef(), "");

  IRBuilder<> builder(
      BasicBlock::Create(entries[0]->getContext(), "cycle", entries[0]->getParent(), entries[0]));
  BasicBlock *header = builder.GetInsertBlock();
  PHINode *choice = builder.CreatePHI(builder.getInt32Ty(), all.size(), "entry");
  for (const Edges &edges : all) {
    edges.merged->getTerminator()->setSuccessor(0, header);
    choice->addIncoming(builder.getInt32(edges.entry), edges.merged);
  }
  for (const auto &[index, entry] : enumerate(entries))
    for (PHINode &phi : entry->phis()) {
      PHINode *carried = builder.CreatePHI(phi.getType(), all.size());
      phi.addIncoming(carried, header);
      for (const Edges &edges : all)
        carried->addIncoming(edges.entry == index ? phi.removeIncomingValue(edges.merged, false)
                                                  : PoisonValue::get(phi.getType()),
                             edges.merged);
    }
  SwitchInst *dispatch = builder.CreateSwitch(choice, entries.back());
  for (const auto &[index, entry] : enumerate(entries.drop_back()))
    dispatch->addCase(builder.getInt32(index), entry);
}

} // namespace

void makeReducible(Function &function) {
  for (;;) {
    CycleInfo cycles;
    cycles.compute(function);
    const Cycle *cycle = outermostIrreducible(cycles);
    if (!cycle)
      return;
    if (!EliminateUnreachableBlocks(function))
      addHeader(*cycle);
  }
}

} // namespace cucc::codegen
