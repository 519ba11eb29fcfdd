// What shape does each value have in gangs of a given width, and where do the lanes diverge?
#pragma once

#include "codegen/simd/analysis/ControlFlow.h"
#include "codegen/simd/analysis/RankValues.h"
#include "codegen/simd/analysis/Shape.h"

#include <llvm/ADT/MapVector.h>

namespace cucc::codegen {

class Divergence {
public:
  /// This width asks about the whole block as if it were one gang. Unlike the lanes of a real gang,
  /// the block's threads do not run an instruction at the same time.
  static constexpr unsigned kWholeBlock = 4096;

  Divergence(const ControlFlow &flow, unsigned width);

  const ControlFlow &flow;
  const unsigned width;
  /// This member is mutable because queries fill its cache.
  mutable RankValues rankValues{flow.region};

  Shape shapeOf(const llvm::Value *value) const;
  /// The shape that the integer `narrow` has once it is extended to 64 bits.
  Shape shapeOfExtended(const llvm::Value *narrow) const {
    return extend(narrow, shapeOf(narrow), rank);
  }
  bool isUniform(const llvm::Value *value) const { return shapeOf(value).isConstantOver(width); }

  /// The mask in which every lane is active.
  llvm::Constant *allLanes() const;

  /// The blocks that end in a branch on which lanes may disagree.
  const llvm::MapVector<llvm::BasicBlock *, BranchPaths> &branches() const {
    return divergentBranches;
  }
  /// Whether `block` may get some of its parent's lanes but not all.
  bool isPartial(const llvm::BasicBlock *block) const { return partial.contains(block); }
  /// Whether lanes may make different numbers of iterations.
  bool isDivergent(const llvm::Loop *loop) const { return divergentLoops.contains(loop); }
  /// Whether lanes may come to `block` by different edges, or by one edge at different times.
  bool isDivergentJoin(const llvm::BasicBlock *block) const { return joins.contains(block); }

  void print(llvm::raw_ostream &stream) const;

private:
  Shape compute(const llvm::Instruction &instruction) const;
  Shape ofPhi(const llvm::PHINode &phi) const;
  unsigned lanesArrivingTogether(const llvm::BasicBlock *join) const;
  Shape ofCall(const llvm::CallInst &call) const;
  void markDivergent(llvm::BasicBlock *branch);
  /// Records that threads may run the code after `start` at different times, up to an instruction
  /// for which `meet` holds.
  void markStaggered(llvm::Instruction &start, bool (*meet)(const llvm::Instruction &));

  const llvm::Value *rank;
  llvm::DenseMap<const llvm::Value *, Shape> shapes;
  llvm::MapVector<llvm::BasicBlock *, BranchPaths> divergentBranches;
  llvm::SmallPtrSet<const llvm::BasicBlock *, 16> partial;
  /// For each divergent join, the branches that separated the lanes that meet there.
  llvm::DenseMap<const llvm::BasicBlock *, llvm::SmallVector<llvm::BasicBlock *, 2>> joins;
  llvm::SmallPtrSet<const llvm::Loop *, 4> divergentLoops;
  /// The instructions that threads may run at different times, with a write in between.
  llvm::DenseSet<const llvm::Instruction *> staggered;
  bool spins = false;
};

} // namespace cucc::codegen
