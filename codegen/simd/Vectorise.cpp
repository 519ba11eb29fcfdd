// The SIMD engine's pipeline. Form.h describes the module between these passes.

#include "codegen/simd/Vectorise.h"

#include "codegen/ir/Optimise.h"
#include "codegen/portable/CheckAlignment.h"
#include "codegen/portable/RelaxPrivateAtomics.h"
#include "codegen/simd/analysis/Form.h"
#include "codegen/simd/optimise/DeferAtomics.h"
#include "codegen/simd/optimise/GroupFields.h"
#include "codegen/simd/optimise/InterleaveTrips.h"
#include "codegen/simd/optimise/NarrowToGuards.h"
#include "codegen/simd/optimise/PrefetchGathers.h"
#include "codegen/simd/optimise/PrefetchStreams.h"
#include "codegen/simd/optimise/SplitInductions.h"
#include "codegen/simd/optimise/UnrollPhases.h"
#include "codegen/simd/optimise/UnrollWalks.h"
#include "codegen/simd/optimise/VersionWholeBlocks.h"
#include "codegen/simd/prepare/Canonicalise.h"
#include "codegen/simd/prepare/CheckLockStep.h"
#include "codegen/simd/prepare/FixArguments.h"
#include "codegen/simd/prepare/LowerCatchUps.h"
#include "codegen/simd/prepare/NamedBarriers.h"
#include "codegen/simd/prepare/PlaceLocals.h"
#include "codegen/simd/prepare/Specialise.h"
#include "codegen/simd/regions/HoistUniformControl.h"
#include "codegen/simd/regions/SplitAtBarriers.h"
#include "codegen/simd/widen/BindMemory.h"
#include "codegen/simd/widen/ChooseWidths.h"
#include "codegen/simd/widen/LoopOverGangs.h"
#include "codegen/simd/widen/PadByteMasks.h"
#include "codegen/simd/widen/RestoreIndices.h"
#include "codegen/simd/widen/SeparateMemories.h"
#include "codegen/simd/widen/SplitMasks.h"
#include "codegen/target/Target.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/IR/LegacyPassManager.h>

#include <map>

using namespace llvm;

namespace cucc::codegen {
namespace {

constexpr StringLiteral kRemarkAttribute = "cucc.remark";

void simplify(Module &module) { optimiseScalarCode(module, nullptr); }

void tidy(Module &module) {
  runLlvmPasses(
      module,
      "function(simplifycfg,early-cse,instcombine<no-verify-fixpoint>,adce,simplifycfg),globaldce");
  // A region that starts inside a loop may enter it in two places.
  canonicalise(module);
}

void foldChecks(Module &module) {
  runLlvmPasses(module, "function(lower-expect,instsimplify,simplifycfg,lower-switch)");
}

Error interleaveAndSplit(Module &module, const PassOptions &) {
  interleaveTrips(module);
  if (callsTo(Primitive::SyncBlock, module).empty())
    return Error::success();
  hoistUniformControl(module);
  splitAtBarriers(module);
  tidy(module);
  return Error::success();
}

void describeWidths(Module &module) {
  std::map<unsigned, unsigned, std::greater<>> regionsOfWidth;
  for (Function *region : threadFunctions(module))
    if (!region->hasFnAttribute(kAtEdgeAttribute) &&
        (rankCount(*region) > 1 || regionsOfWidth.empty()))
      ++regionsOfWidth[widthOf(*region)];
  SmallVector<std::string> parts;
  for (const auto &[width, regions] : regionsOfWidth)
    parts.push_back(utostr(regions) + (regions == 1 ? " region of " : " regions of ") +
                    utostr(width) + (width == 1 ? " lane" : " lanes"));
  module.getFunction(kEntryName)
      ->addFnAttr(kRemarkAttribute, parts.empty() ? "it has no effect" : join(parts, ", "));
}

Error optimiseGangs(Module &module, const PassOptions &options) {
  for (Function &function : module)
    if (function.hasLocalLinkage()) {
      function.removeFnAttr(Attribute::NoInline);
      function.addFnAttr(Attribute::AlwaysInline);
    }
  options.target->configure(*module.getFunction(kEntryName));
  runLlvmPasses(module,
                "function(sroa<modify-cfg>,instsimplify,adce),always-inline,globaldce,"
                "function(sroa<modify-cfg>,early-cse,instcombine<no-verify-fixpoint>,simplifycfg,"
                "jump-threading,correlated-propagation,simplifycfg,loop-mssa(licm),"
                "loop(loop-deletion),"
                "loop-unroll<O1;no-partial;no-runtime;no-peeling;full-unroll-max=0>,"
                "early-cse<memssa>,instcombine<no-verify-fixpoint>,adce,simplifycfg)",
                &options.target->machine());
  return Error::success();
}

template <Error (*Run)(Module &, const PassOptions &)> Error withOptions(SimdUnit &unit) {
  return Run(unit.ir, unit.options);
}

constexpr Pass<SimdUnit> kSimdPasses[] = {
    {"specialise", withOptions<specialise>},
    {"fix-arguments", withOptions<fixArguments>},
    // Again, now that blockDim is a constant and everything is inlined.
    {"simplify", asPass<simplify>},
    {"lower-named-barriers", asPass<lowerNamedBarriers>},
    // While it is still known which buffers are apart.
    {"defer-atomics", asPass<deferAtomics>, Need::Optional},
    {"canonicalise", asPass<canonicalise>},
    {"lower-catch-ups", asPass<lowerCatchUps>},
    {"unroll-phases", asPass<unrollPhases>, Need::Optional},
    {"check-lock-step", asPass<checkLockStep>},
    {"split-inductions", asPass<splitInductions>, Need::Optional},
    // While addresses can still be traced to the block's index, across barriers.
    {"prefetch-streams", asPass<prefetchStreams>, Need::Optional},
    {"place-locals", asPass<placeLocals>},
    {"hoist-uniform-control", asPass<hoistUniformControl>},
    {"split-at-barriers", asPass<splitAtBarriers>},
    {"tidy", asPass<tidy>},
    // The rest work on regions.
    {"interleave-trips", withOptions<interleaveAndSplit>, Need::Optional},
    {"version-whole-blocks", asPass<versionWholeBlocks>, Need::Optional},
    {"fold-checks", asPass<foldChecks>},
    {"narrow-to-guards", asPass<narrowToGuards>, Need::Optional},
    {"unroll-walks", asPass<unrollWalks>, Need::Optional},
    {"tidy-again", asPass<tidy>},
    {"group-fields", asPass<groupFields>, Need::Optional},
    {"choose-widths", withOptions<chooseWidths>},
    {"describe-widths", asPass<describeWidths>},
    {"check-gang-alignment", asPass<checkAlignmentByBlock>},
    {"prefetch-gathers", asPass<prefetchGathers>, Need::Optional},
    {"loop-over-gangs", withOptions<loopOverGangs>},
    // Only now, since lanes must update a counter one after the other, not all at once.
    {"relax-gang-atomics", asPass<relaxPrivateAtomics>, Need::Optional},
    {"separate-memories", asPass<separateMemories>},
    {"optimise-gangs", withOptions<optimiseGangs>},
    // After the optimiser, which would put the pieces together again.
    {"split-masks", withOptions<splitMasks>},
    {"restore-indices", asPass<restoreIndices>},
    {"pad-byte-masks", withOptions<padByteMasks>},
    {"bind-memory", asPass<bindMemory>},
};

} // namespace

Pipeline<SimdUnit> simdPasses() { return kSimdPasses; }

Expected<SimdKernel> vectorise(MemoryBufferRef bitcode, LLVMContext &context,
                               const PassOptions &options) {
  return vectorise(getLazyBitcodeModule(bitcode, context), options);
}

Expected<SimdKernel> vectorise(Expected<std::unique_ptr<Module>> module,
                               const PassOptions &options) {
  if (!module)
    return createStringError("its portable IR cannot be read: " + toString(module.takeError()));
  SimdUnit unit{**module, options};
  if (Error error = runPasses(unit, kSimdPasses))
    return error;
  const Attribute remark = (*module)->getFunction(kEntryName)->getFnAttribute(kRemarkAttribute);
  return SimdKernel{std::move(*module), remark.getValueAsString().str()};
}

SmallString<0> emitMachineCode(Module &module, const Target &target, CodeGenFileType type) {
  SmallString<0> code;
  raw_svector_ostream stream(code);
  legacy::PassManager passes;
  target.machine().addPassesToEmitFile(passes, stream, nullptr, type);
  passes.run(module);
  return code;
}

} // namespace cucc::codegen
