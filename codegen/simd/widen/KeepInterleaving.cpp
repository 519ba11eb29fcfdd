// A gang of several registers does each operation on all of them in turn, which hides the latency
// of a polynomial. To save registers, LLVM's machine scheduler finishes one register's chain before
// it starts the next. That pays only where the values would otherwise spill.

#include "codegen/simd/widen/KeepInterleaving.h"

#include "codegen/simd/analysis/CostModel.h"
#include "codegen/simd/analysis/RegisterPressure.h"

using namespace llvm;

namespace cucc::codegen {

/// A few spills cost less than the stalls.
constexpr double kOvercommitment = 1.25;

void keepInterleaving(SimdKernel &kernel) {
  const Target &target = kernel.target();
  const unsigned lanes = target.lanesOf(32);
  bool gains = false;
  for (Region &region : kernel.regions()) {
    const ControlFlow flow = normalisedFlow(region);
    if (flow.hasLikely(flow.loops.getTopLevelLoops()))
      return;
    if (region.width < lanes)
      continue;
    const Divergence divergence(flow, lanes);
    const unsigned needed = registerPressure(divergence) * (region.width / lanes);
    if (needed > kOvercommitment * target.vectorRegisters)
      return;
    gains |= region.width > lanes && estimateCost(divergence, target).isBoundByLatency;
  }
  if (gains)
    kernel.module().addModuleFlag(Module::Override, kKeepsOrderFlag, 1);
}

} // namespace cucc::codegen
