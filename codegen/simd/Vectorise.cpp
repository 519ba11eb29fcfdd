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

constexpr Pass kSimdPasses[] = {
    {"specialise", specialise},
    {"fix-arguments", fixArguments},
    // Again, now that blockDim is a constant and everything is inlined.
    {"simplify", plainPass<simplify>},
    {"lower-named-barriers", plainPass<lowerNamedBarriers>},
    // While it is still known which buffers are apart.
    {"defer-atomics", plainPass<deferAtomics>},
    {"canonicalise", plainPass<canonicalise>},
    {"lower-catch-ups", plainPass<lowerCatchUps>},
    {"unroll-phases", plainPass<unrollPhases>},
    {"check-lock-step", plainPass<checkLockStep>},
    {"split-inductions", plainPass<splitInductions>},
    // While addresses can still be traced to the block's index, across barriers.
    {"prefetch-streams", plainPass<prefetchStreams>},
    {"place-locals", plainPass<placeLocals>},
    {"hoist-uniform-control", plainPass<hoistUniformControl>},
    {"split-at-barriers", plainPass<splitAtBarriers>},
    {"tidy", plainPass<tidy>},
    // The rest work on regions.
    {"interleave-trips", interleaveAndSplit},
    {"version-whole-blocks", plainPass<versionWholeBlocks>},
    {"fold-checks", plainPass<foldChecks>},
    {"narrow-to-guards", plainPass<narrowToGuards>},
    {"unroll-walks", plainPass<unrollWalks>},
    {"tidy-again", plainPass<tidy>},
    {"group-fields", plainPass<groupFields>},
    {"choose-widths", chooseWidths},
    {"describe-widths", plainPass<describeWidths>},
    {"check-alignment", plainPass<checkAlignmentByBlock>},
    {"prefetch-gathers", plainPass<prefetchGathers>},
    {"loop-over-gangs", loopOverGangs},
    // Only now, since lanes must update a counter one after the other, not all at once.
    {"relax-private-atomics", plainPass<relaxPrivateAtomics>},
    {"separate-memories", plainPass<separateMemories>},
    {"optimise-gangs", optimiseGangs},
    // After the optimiser, which would put the pieces together again.
    {"split-masks", splitMasks},
    {"restore-indices", plainPass<restoreIndices>},
    {"pad-byte-masks", padByteMasks},
    {"bind-memory", plainPass<bindMemory>},
};

} // namespace

ArrayRef<Pass> simdPasses() { return kSimdPasses; }

Expected<SimdKernel> vectorise(MemoryBufferRef bitcode, LLVMContext &context,
                               const PassOptions &options) {
  return vectorise(getLazyBitcodeModule(bitcode, context), options);
}

Expected<SimdKernel> vectorise(Expected<std::unique_ptr<Module>> module,
                               const PassOptions &options) {
  if (!module)
    return createStringError("its portable IR cannot be read: " + toString(module.takeError()));
  if (Error error = runPasses(simdPasses(), **module, options))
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
