// What does a region cost as scalar code, and what in gangs of a given width?
#pragma once

#include "codegen/simd/analysis/AccessPlan.h"
#include "codegen/simd/analysis/Inductions.h"

namespace cucc::codegen {

class CostModel {
public:
  /// Prices gangs of `divergence.width` lanes. If given `log`, prints the plan and the price of
  /// each access there, and then the totals.
  CostModel(const Divergence &divergence, const Target &target, llvm::raw_ostream *log = nullptr);

  /// The cycles that the region takes for an average thread.
  double scalarCycles = 0, vectorCycles = 0;

  /// Whether the time goes to chains of dependent work, which only more lanes can overlap.
  bool isBoundByLatency() const;

private:
  /// How a block is run: how often by an average thread, how often by a gang, and by which lanes.
  struct Execution {
    double byThread, byGang;
    llvm::Constant *mask; ///< Null if only run time can tell.
  };

  Execution executionOf(llvm::BasicBlock &block);
  void narrow(Execution &execution, llvm::Value *condition, bool holds);
  bool dependsOnData(const llvm::Value *value) const;
  bool branchesOnData(const llvm::BasicBlock *block) const;
  bool stallsBranch(const llvm::Instruction &instruction) const;
  double scalarCost(const llvm::Instruction &instruction) const;
  unsigned registersOf(const llvm::Instruction &instruction) const;
  double costOf(const AccessPlan &plan, double scalar) const;

  const Divergence &divergence;
  const ControlFlow &flow;
  const Target &target;
  const Costs &costs;
  RankValues rankValues;
  const Inductions inductions;
  llvm::DenseMap<const llvm::BasicBlock *, Execution> executions;
};

} // namespace cucc::codegen
