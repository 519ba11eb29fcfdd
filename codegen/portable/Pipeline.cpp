#include "codegen/portable/Pipeline.h"

#include "codegen/ir/InlineLate.h"
#include "codegen/library/LinkDeviceLibrary.h"
#include "codegen/portable/AlignForCasts.h"
#include "codegen/portable/CheckAlignment.h"
#include "codegen/portable/CommonUpdates.h"
#include "codegen/portable/ContractMultiplyAdd.h"
#include "codegen/portable/ContractNarrowFloats.h"
#include "codegen/portable/DefineArithmetic.h"
#include "codegen/portable/Diagnose.h"
#include "codegen/portable/DropUnusedMatrices.h"
#include "codegen/portable/ExpandSharedInitialisers.h"
#include "codegen/portable/ExposeSynchronisation.h"
#include "codegen/portable/FlushDenormals.h"
#include "codegen/portable/GridConstants.h"
#include "codegen/portable/KeepCpuOperations.h"
#include "codegen/portable/KeepDenormals.h"
#include "codegen/portable/LayOutShared.h"
#include "codegen/portable/LowerKernels.h"
#include "codegen/portable/MakeReducible.h"
#include "codegen/portable/MarkPrints.h"
#include "codegen/portable/MarkWaits.h"
#include "codegen/portable/ProtectBroadcasts.h"
#include "codegen/portable/RenameSymbols.h"
#include "codegen/portable/Retarget.h"
#include "codegen/portable/ShareFormulas.h"
#include "codegen/portable/ShareNarrowFloats.h"
#include "codegen/portable/WarpExchanges.h"
#include "codegen/portable/WrapOverflow.h"
#include "codegen/ptx/InlineAsm.h"

#include <llvm/Bitcode/BitcodeWriter.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Operator.h>

using namespace llvm;

namespace cucc::codegen {
namespace {

using enum Need;

bool contracts(const DeviceUnit &unit) { return unit.options.contractMultiplyAdd; }
bool flushes(const DeviceUnit &unit) { return unit.options.flushDenormals; }
bool isOptimisedAndUnchecked(const DeviceUnit &unit) {
  return isOptimised(unit) && isUnchecked(unit);
}

Error linkLibrary(DeviceUnit &unit) { return linkDeviceLibrary(unit.ir, unit.options.fastMath); }
void retargetUnit(DeviceUnit &unit) { retarget(unit.ir, unit.options.relocatable); }
void optimise(DeviceUnit &unit) { optimiseScalarCode(unit.ir, unit.beforePromotion); }

void inlineForMode(DeviceUnit &unit) {
  if (isOptimised(unit))
    inlineCalls(unit.ir, unit.beforePromotion);
  else
    runLlvmPasses(unit.ir, "always-inline,globaldce");
}

void inlineNarrowFloats(DeviceUnit &unit) {
  if (inlineLate(unit.ir, kNarrowArithmetic) && isOptimised(unit))
    runLlvmPasses(unit.ir, "function(early-cse,adce),globaldce");
}

/// The inlined operations can fuse only with each other, as a flush separates them from all other
/// arithmetic.
void inlineKeptDenormals(DeviceUnit &unit) {
  if (inlineLate(unit.ir, kKeepsDenormals) && contracts(unit))
    for_each(unit.ir, contractMultiplyAdd);
}

void dropFastMath(Function &function) {
  for (Instruction &instruction : instructions(function))
    if (isa<FPMathOperator>(instruction))
      instruction.copyFastMathFlags(FastMathFlags());
}

constexpr Pass<DeviceUnit> kLowering[] = {
    {"translate-ptx", asPass<ptx::translateInlineAsm>},
    {"link-library", linkLibrary},
    {"keep-denormals", asPass<keepDenormals>, Required, flushes},
    {"expand-shared-initialisers", asPass<expandSharedInitialisers>},
    {"address-grid-constants", asPass<addressGridConstants>},
    {"retarget", asPass<retargetUnit>},
    // This comes before lower-kernels adds copies of parameters, which must keep their alignment.
    {"align-for-casts", asPass<alignForCasts>},
    {"lower-kernels", asPass<lowerKernels>},
    {"rename-symbols", asPass<renameSymbols>},
    // These two come before the optimiser can act on assumptions that hold in C++ but not in CUDA.
    {"define-arithmetic", asPass<defineArithmetic>},
    {"expose-synchronisation", asPass<exposeSynchronisation>},
};

constexpr Pass<DeviceUnit> kOptimising[] = {
    {"keep-cpu-operations", asPass<keepCpuOperations>, Optional, isUnchecked},
    {"postpone-formulas", asPass<postponeFormulas>, Optional, isOptimisedAndUnchecked},
    {"inline", asPass<inlineForMode>},
    // Inlining has shown where each value goes, and nothing has been inferred from `nsw` yet.
    {"wrap-overflow", asPass<wrapOverflow>},
    {"optimise", asPass<optimise>, Optional, isOptimised},
    {"share-formulas", asPass<shareFormulas>},
    {"drop-unused-matrices", asPass<dropUnusedMatrices>},
    // The remaining passes decide how arithmetic rounds, so that both engines give the same
    // results. They follow inlining, since a multiplication fuses with an addition in its caller.
    {"contract-multiply-add", asPass<contractMultiplyAdd>, Required, contracts},
    {"contract-narrow-floats", asPass<contractNarrowFloats>, Required, contracts},
    {"share-narrow-floats", asPass<shareNarrowFloats>, Optional},
    {"inline-narrow-floats", asPass<inlineNarrowFloats>},
    {"flush-denormals", asPass<flushDenormals>, Required, flushes},
    {"inline-kept-denormals", asPass<inlineKeptDenormals>, Required, flushes},
    {"drop-fast-math", asPass<dropFastMath>},
};

// Checked code skips several of these passes. The sanitizer must see races unrepaired, and it tests
// every access and places shared variables itself. Its module is part of a module that has already
// been diagnosed.
constexpr Pass<DeviceUnit> kFinishing[] = {
    {"make-reducible", asPass<makeReducible>},
    {"protect-broadcasts", asPass<protectBroadcasts>, Optional, isUnchecked},
    {"mark-waits", asPass<markWaits>},
    {"mark-prints", asPass<markPrints>},
    {"split-shared-copies", asPass<splitSharedCopies>, Optional, isUnchecked},
    // This pass follows the optimiser, because a GPU's compiler may also keep exchanged values in
    // registers.
    {"mark-warp-exchanges", asPass<markWarpExchanges>, Optional, isUnchecked},
    {"mark-common-updates", asPass<markCommonUpdates>, Optional, isUnchecked},
    // As with nvcc, dead code may use undefined symbols and unsupported features.
    {"diagnose", asPass<diagnose>, Required, isUnchecked},
    {"lay-out-shared", asPass<layOutShared>, Required, isUnchecked},
    {"check-local-alignment", asPass<checkLocalAlignment>, Required, isUnchecked},
    {"check-arguments-at-launch", asPass<checkArgumentsAtLaunch>, Optional, isUnchecked},
};

} // namespace

Pipeline<DeviceUnit> loweringPasses() { return kLowering; }
Pipeline<DeviceUnit> optimisingPasses() { return kOptimising; }
Pipeline<DeviceUnit> finishingPasses() { return kFinishing; }

Expected<EmbeddedIr> makePortable(DeviceUnit &unit, function_ref<Error()> link) {
  if (Error error = runPasses(unit, kLowering))
    return error;
  if (Error error = link ? link() : Error::success())
    return error;
  EmbeddedIr embedded;
  embedded.unoptimised = toBitcode(unit.ir);
  if (Error error = runPasses(unit, kOptimising, kFinishing))
    return error;
  if (isOptimised(unit) && (unit.options.relocatable || any_of(unit.ir, isKernel)))
    embedded.portable = toBitcode(unit.ir);
  return embedded;
}

std::string toBitcode(const Module &module) {
  std::string bitcode;
  raw_string_ostream stream(bitcode);
  WriteBitcodeToFile(module, stream);
  return bitcode;
}

} // namespace cucc::codegen
