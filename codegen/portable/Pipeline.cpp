#include "codegen/portable/Pipeline.h"

#include "codegen/library/LinkDeviceLibrary.h"
#include "codegen/portable/CheckAlignment.h"
#include "codegen/portable/CheckPortable.h"
#include "codegen/portable/DefineArithmetic.h"
#include "codegen/portable/ExpandSharedInitialisers.h"
#include "codegen/portable/ExposeSynchronisation.h"
#include "codegen/portable/FixRounding.h"
#include "codegen/portable/GridConstants.h"
#include "codegen/portable/KeepDenormals.h"
#include "codegen/portable/LayOutShared.h"
#include "codegen/portable/MakeReducible.h"
#include "codegen/portable/MarkPrints.h"
#include "codegen/portable/MarkWaits.h"
#include "codegen/portable/ProtectBroadcasts.h"
#include "codegen/portable/Retarget.h"
#include "codegen/portable/WarpExchanges.h"
#include "codegen/portable/WrapOverflow.h"
#include "codegen/ptx/InlineAsm.h"

#include <llvm/Bitcode/BitcodeWriter.h>

using namespace llvm;

namespace cucc::codegen {
namespace {

using enum Need;

bool isOptimised(const DeviceUnit &unit) { return !unit.options.debug; }
bool flushes(const DeviceUnit &unit) { return unit.options.flushDenormals; }

Error linkLibrary(DeviceUnit &unit) { return linkDeviceLibrary(unit.ir, unit.options.fastMath); }
void retargetUnit(DeviceUnit &unit) { retarget(unit.ir, unit.options.relocatable); }
void optimise(DeviceUnit &unit) { optimiseScalarCode(unit.ir, unit.beforePromotion); }
void roundUnit(DeviceUnit &unit) { fixRounding(unit.ir, unit.options); }

void inlineForMode(DeviceUnit &unit) {
  if (isOptimised(unit))
    inlineCalls(unit.ir, unit.beforePromotion);
  else
    runLlvmPasses(unit.ir, "always-inline,globaldce");
}

constexpr Pass<DeviceUnit> kLowering[] = {
    {"translate-ptx", asPass<ptx::translateInlineAsm>},
    {"link-library", linkLibrary},
    {"keep-denormals", asPass<keepDenormals>, Required, flushes},
    {"expand-shared-initialisers", asPass<expandSharedInitialisers>},
    {"address-grid-constants", asPass<addressGridConstants>},
    {"retarget", asPass<retargetUnit>},
    // These two come before the optimiser can act on what C++ promises and CUDA does not.
    {"define-arithmetic", asPass<defineArithmetic>},
    {"expose-synchronisation", asPass<exposeSynchronisation>},
};

constexpr Pass<DeviceUnit> kOptimising[] = {
    {"inline", asPass<inlineForMode>},
    // Inlining has shown where each value goes, and nothing has been inferred from `nsw` yet.
    {"wrap-overflow", asPass<wrapOverflow>},
    {"optimise", asPass<optimise>, Optional, isOptimised},
    // This follows inlining, since a multiplication fuses with an addition in its caller.
    {"fix-rounding", asPass<roundUnit>},
};

// The sanitizer must see races unrepaired. It tests every access and places shared variables by
// itself, and its module is only a part of one that has passed check-portable.
constexpr Pass<DeviceUnit> kFinishing[] = {
    {"make-reducible", asPass<makeReducible>},
    {"protect-broadcasts", asPass<protectBroadcasts>, Optional, isUnchecked},
    {"mark-waits", asPass<markWaits>},
    {"mark-prints", asPass<markPrints>},
    // This follows the optimiser, which on a GPU too may keep such values in registers.
    {"mark-warp-exchanges", asPass<markWarpExchanges>, Optional, isUnchecked},
    // As with nvcc, dead code may use what is undefined or unsupported.
    {"check-portable", asPass<checkPortable>, Required, isUnchecked},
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
