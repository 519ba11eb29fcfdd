#include "codegen/fibers/Pipeline.h"

#include "codegen/fibers/BindContext.h"
#include "codegen/fibers/ChooseStackless.h"
#include "codegen/fibers/InsertConvergence.h"
#include "codegen/fibers/LoopOverLanes.h"
#include "codegen/fibers/LowerMatrices.h"
#include "codegen/fibers/MergeFailures.h"
#include "codegen/fibers/ModuleRecord.h"
#include "codegen/fibers/SegmentLargeFunctions.h"
#include "codegen/ir/InlineLate.h"
#include "codegen/portable/CheckAlignment.h"
#include "codegen/portable/RelaxPrivateAtomics.h"
#include "codegen/target/Target.h"

using namespace llvm;

namespace cucc::codegen {
namespace {

// The module's record needs the result of this pass, and describes the code as it is before the
// rest.
constexpr Pass<DeviceUnit> kChoosing[] = {
    {"choose-stackless", asPass<chooseStackless>, Need::Optional, isOptimised},
};

// Checked code skips two of these passes: the sanitizer tests the alignment of every access itself,
// and must see which accesses are atomic.
constexpr Pass<DeviceUnit> kFibers[] = {
    {"check-alignment", asPass<checkAlignment>, Need::Required, isUnchecked},
    {"insert-convergence", asPass<insertConvergence>},
    {"relax-private-atomics", asPass<relaxPrivateAtomics>, Need::Optional, isUnchecked},
    // This comes last, because it gives loops more exits.
    {"merge-failures", asPass<mergeFailures>, Need::Optional},
};

constexpr Pass<DeviceUnit> kBinding[] = {
    {"lower-matrices-for-fibers", asPass<lowerMatricesForFibers>},
    {"loop-over-lanes", asPass<loopOverLanes>},
    {"bind-context", asPass<bindContext>},
    {"keep-return-addresses", asPass<keepReturnAddresses>},
    {"segment-large-functions", asPass<segmentLargeFunction>, Need::Optional},
    {"set-cpu", asPass<setBaselineCpu>},
};

} // namespace

Pipeline<DeviceUnit> fiberPasses() { return kFibers; }
Pipeline<DeviceUnit> bindingPasses() { return kBinding; }

Error compileForFibers(DeviceUnit &unit, const EmbeddedIr &embedded) {
  // This comes first, because the record would refer to the functions.
  inlineLate(unit.ir, kDotProduct);
  for (const StringRef kind : kMathSteps)
    inlineLate(unit.ir, kind);
  if (Error error = runPasses(unit, kChoosing))
    return error;
  addModuleRecord(unit, embedded);
  return runPasses(unit, kFibers, kBinding);
}

SmallVector<Pass<DeviceUnit>, 0> scalarPasses() {
  return to_vector<0>(concat<const Pass<DeviceUnit>>(
      loweringPasses(), optimisingPasses(), finishingPasses(), Pipeline<DeviceUnit>(kChoosing),
      fiberPasses(), bindingPasses()));
}

} // namespace cucc::codegen
