// The SIMD engine's pipeline. kernel/SimdKernel.h describes the kernel between these passes.

#include "codegen/simd/Vectorise.h"

#include "codegen/ir/Optimise.h"
#include "codegen/ir/Primitives.h"
#include "codegen/portable/CheckAlignment.h"
#include "codegen/portable/RelaxPrivateAtomics.h"
#include "codegen/simd/finish/BindMemory.h"
#include "codegen/simd/finish/OptimiseGangs.h"
#include "codegen/simd/finish/PredictTime.h"
#include "codegen/simd/finish/RestoreIndices.h"
#include "codegen/simd/finish/SplitMasks.h"
#include "codegen/simd/optimise/CompactLargeKernels.h"
#include "codegen/simd/optimise/DeferAtomics.h"
#include "codegen/simd/optimise/DistributeLoops.h"
#include "codegen/simd/optimise/FindCandidates.h"
#include "codegen/simd/optimise/FixArguments.h"
#include "codegen/simd/optimise/GroupFields.h"
#include "codegen/simd/optimise/InterleaveIterations.h"
#include "codegen/simd/optimise/LowerCatchUps.h"
#include "codegen/simd/optimise/MergeEqualPhis.h"
#include "codegen/simd/optimise/NarrowToGuards.h"
#include "codegen/simd/optimise/Prefetch.h"
#include "codegen/simd/optimise/SeparateMemories.h"
#include "codegen/simd/optimise/SplitInductions.h"
#include "codegen/simd/optimise/SplitMergedLoads.h"
#include "codegen/simd/optimise/UnrollPhases.h"
#include "codegen/simd/optimise/UnrollRowLoops.h"
#include "codegen/simd/optimise/VersionAtomics.h"
#include "codegen/simd/optimise/VersionShortLoops.h"
#include "codegen/simd/optimise/VersionWholeBlocks.h"
#include "codegen/simd/prepare/AwaitLanes.h"
#include "codegen/simd/prepare/Canonicalise.h"
#include "codegen/simd/prepare/FindRestarts.h"
#include "codegen/simd/prepare/LowerMatrices.h"
#include "codegen/simd/prepare/LowerNamedBarriers.h"
#include "codegen/simd/prepare/PlaceLocals.h"
#include "codegen/simd/prepare/SkipEndedThreads.h"
#include "codegen/simd/prepare/Specialise.h"
#include "codegen/simd/regions/HoistUniformControl.h"
#include "codegen/simd/regions/SplitAtBarriers.h"
#include "codegen/simd/widen/ChooseWidths.h"
#include "codegen/simd/widen/KeepInterleaving.h"
#include "codegen/simd/widen/LoopOverGangs.h"
#include "codegen/simd/widen/SkipMissingThreads.h"
#include "codegen/simd/widen/Widen.h"
#include "codegen/target/Target.h"

#include <llvm/CodeGen/Passes.h>
#include <llvm/IR/LegacyPassManager.h>

using namespace llvm;

namespace cucc::codegen {
namespace {

/// Adapts `Run` into a pass over all regions. `Run` takes a region and may return an Error, or it
/// takes the kernel and a region.
template <auto Run> Error onEachRegion(SimdKernel &kernel) {
  for (Region &region : kernel.regions()) {
    if constexpr (std::invocable<decltype(Run), SimdKernel &, Region &>)
      Run(kernel, region);
    else if constexpr (std::is_void_v<decltype(Run(region))>)
      Run(region);
    else if (Error error = Run(region))
      return error;
  }
  return Error::success();
}

// The steps that follow only run other passes, ours or LLVM's.

/// Portable IR has been optimised already, but more can be done once blockDim is a constant and
/// every call has been inlined: loops get constant bounds, and unroll.
void simplify(Module &module) { optimiseScalarCode(module); }

void separateThreadMemories(Region &thread) { separateMemories(thread.function()); }

/// Cleans up after the passes that split and copy regions, and deletes regions that never run.
void tidy(SimdKernel &kernel) {
  runLlvmPasses(
      kernel.module(),
      "function(simplifycfg,early-cse,instcombine<no-verify-fixpoint>,adce,simplifycfg),globaldce");
  // The clean-up may form switches, and a region that starts inside a loop may be irreducible.
  canonicalise(kernel);
}

/// Splits regions once more, if an optimisation has put barriers into them.
void splitAtNewBarriers(SimdKernel &kernel) {
  if (callsTo(Primitive::SyncBlock, kernel.module()).empty())
    return;
  for_each(kernel.regions(), hoistUniformControl);
  splitAtBarriers(kernel);
  tidy(kernel);
}

/// Removes the branches and hints whose conditions version-whole-blocks has made constant.
void foldChecks(Module &module) {
  runLlvmPasses(module, "function(lower-expect,instsimplify,simplifycfg,lower-switch)");
}

void avoidBackEndBugs(SimdKernel &kernel) {
  for (Function &function : definedFunctions(kernel.module()))
    kernel.target().avoidBackEndBugs(function);
}

bool finishesBlock(const SimdKernel &kernel) { return kernel.options.finishesBlock; }

using enum Need;

constexpr Pass<SimdKernel> kSimdPasses[] = {
    // The kernel is one region, with barriers in it.
    {"specialise", specialise},
    {"find-restarts", asPass<findRestarts>, Optional},
    {"skip-ended-threads", onEachRegion<skipEndedThreads>, Required, finishesBlock},
    {"fix-arguments", asPass<fixArguments>, Optional},
    {"find-candidates", asPass<findCandidates>, Optional},
    {"separate-thread-memories", onEachRegion<separateThreadMemories>, Optional},
    // simplify is not optional, because it also promotes the variables that hold threadIdx and the
    // other built-ins to SSA values.
    {"simplify", asPass<simplify>},
    {"lower-named-barriers", lowerNamedBarriers},
    // defer-atomics needs the alias scopes that fix-arguments adds and canonicalise drops. It may
    // add regions, so no later pass can assume that there is only one region.
    {"defer-atomics", asPass<deferAtomics>, Optional},
    {"canonicalise", asPass<canonicalise>},
    {"lower-catch-ups", onEachRegion<lowerCatchUps>, Optional},
    {"unroll-phases", asPass<unrollPhases>, Optional},
    {"merge-equal-phis", onEachRegion<mergeEqualPhis>, Optional},
    // await-lanes adds spins, so it precedes the passes that ask whether threads may be suspended.
    {"await-lanes", onEachRegion<awaitLanes>},
    {"find-sole-use", asPass<findSoleUse>, Optional},
    {"split-inductions", onEachRegion<splitInductions>, Optional},
    // prefetch precedes splitting, after which an address could not be traced back across a barrier
    // to the block's index.
    {"prefetch", onEachRegion<prefetch>, Optional},
    {"place-locals", onEachRegion<placeLocals>},
    {"hoist-uniform-control", onEachRegion<hoistUniformControl>},
    // All warps use the same temporary slots, so no later pass may add a barrier or a spin to code
    // that has matrix operations.
    {"lower-matrices", onEachRegion<lowerMatrices>},
    {"split-at-barriers", asPass<splitAtBarriers>},
    {"tidy", asPass<tidy>},

    // The kernel is scalar regions without barriers.
    {"compact-large-kernels", asPass<compactLargeKernels>, Optional},
    {"version-short-loops", onEachRegion<versionShortLoops>, Optional},
    {"interleave-iterations", onEachRegion<interleaveIterations>, Optional},
    {"split-at-new-barriers", asPass<splitAtNewBarriers>},
    {"version-whole-blocks", onEachRegion<versionWholeBlocks>, Optional},
    // Folding brings a guard to the top of its region, where the next pass looks for it.
    {"fold-checks", asPass<foldChecks>, Optional},
    {"narrow-to-guards", onEachRegion<narrowToGuards>, Optional},
    {"distribute-loops", onEachRegion<distributeLoops>, Optional},
    // Unrolling creates adjacent accesses for group-fields to join.
    {"unroll-row-loops", asPass<unrollRowLoops>, Optional},
    {"tidy-again", asPass<tidy>},
    // Any further clean-up would merge these loads again.
    {"split-merged-loads", onEachRegion<splitMergedLoads>, Optional},
    {"group-fields", onEachRegion<groupFields>, Optional},
    {"choose-widths", asPass<chooseWidths>},
    {"keep-interleaving", asPass<keepInterleaving>, Optional},
    // These two follow choose-widths so that they do not affect the choice of width.
    {"version-atomics", asPass<versionAtomics>, Optional},
    {"check-gang-alignment", asPass<checkAlignmentByBlock>},
    {"loop-over-gangs", onEachRegion<loopOverGangs>},
    // The test that skip-missing-threads adds would hide the region's guard from loop-over-gangs.
    {"skip-missing-threads", onEachRegion<skipMissingThreads>},
    {"widen", asPass<widen>},

    // The kernel is vector code, and has no regions any more.
    {"predict-time", predictTime},
    // relax-gang-atomics follows widening, because otherwise all lanes would make the non-atomic
    // update of a counter at once.
    {"relax-gang-atomics", asPass<relaxPrivateAtomics>, Optional},
    {"separate-memories", asPass<separateMemories>, Optional},
    {"optimise-gangs", asPass<optimiseGangs>},
    // The next three passes follow the optimiser, which would undo them.
    {"split-masks", asPass<splitMasks>, Optional},
    {"restore-indices", asPass<restoreIndices>, Optional},
    {"avoid-back-end-bugs", asPass<avoidBackEndBugs>},
    {"bind-memory", asPass<bindMemory>},
};

/// LLVM's only other switch for the machine scheduler is global.
struct BackEndPasses : legacy::PassManager {
  explicit BackEndPasses(const Module &module)
      : keepsOrder(module.getModuleFlag(kKeepsOrderFlag)) {}

  void add(llvm::Pass *pass) override {
    if (keepsOrder && pass->getPassID() == &MachineSchedulerID)
      delete pass;
    else
      legacy::PassManager::add(pass);
  }

  bool keepsOrder;
};

} // namespace

Pipeline<SimdKernel> simdPasses() { return kSimdPasses; }

Expected<SimdKernel> vectorise(Expected<std::unique_ptr<Module>> module,
                               const SimdOptions &options) {
  if (!module)
    return createStringError("its portable IR cannot be read: " + toString(module.takeError()));
  SimdKernel kernel(std::move(*module), options);
  if (Error error = runPasses(kernel, kSimdPasses))
    return error;
  return kernel;
}

SmallString<0> emitMachineCode(Module &module, const Target &target, CodeGenFileType type) {
  SmallString<0> code;
  raw_svector_ostream stream(code);
  // A call to a routine then spills only the registers that the routine uses.
  target.machine().Options.EnableIPRA =
      any_of(module, [](const Function &each) { return each.hasFnAttribute(kRoutineAttribute); });
  BackEndPasses passes(module);
  target.machine().addPassesToEmitFile(passes, stream, nullptr, type);
  passes.run(module);
  return code;
}

} // namespace cucc::codegen
