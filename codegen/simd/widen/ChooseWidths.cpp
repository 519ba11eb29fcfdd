// A region with warp collectives must run in gangs of one warp. For any other region, the cost
// model says whether vectors beat scalar code at all. If they do, a gang may be several registers
// wide. That hides latency and shares scalar work, for as long as the values fit the CPU's
// registers.

#include "codegen/simd/widen/ChooseWidths.h"

#include "codegen/portable/WarpExchanges.h"
#include "codegen/simd/analysis/CostModel.h"
#include "codegen/simd/analysis/RegisterPressure.h"
#include "codegen/simd/kernel/Instructions.h"

#include <llvm/ADT/StringExtras.h>

#include <map>

using namespace llvm;

namespace cucc::codegen {
namespace {

/// Fewer threads than this are not worth a vector.
constexpr unsigned kLeastRanks = 4;
/// The greatest width of a gang in registers: in general, and for loop-free code that is not bound
/// by latency.
constexpr unsigned kMaxRegisters = 4, kMaxStraightRegisters = 2;
/// A spill costs less than a stall, so code that is bound by latency may have this many times as
/// many live values as fit in the registers.
constexpr unsigned kOvercommitment = 3;
/// A region with more instructions gains little from wider gangs, and would take long to compile.
constexpr unsigned kLongRegion = 1200;

unsigned fastestWidth(Region &region, const Target &target) {
  if (region.rankCount < kLeastRanks)
    return 1;
  const unsigned lanes = std::min<unsigned>(target.lanesOf(32), PowerOf2Ceil(region.rankCount));
  const ControlFlow flow = normalisedFlow(region);
  const Divergence divergence(flow, lanes);
  const RegionCost cost = estimateCost(divergence, target);
  if (cost.vectorCycles >= cost.scalarCycles)
    return 1;
  if (flow.function.getInstructionCount() > kLongRegion || cost.movesNarrowLanes ||
      2 * cost.cyclesInCases > cost.vectorCycles || region.variant == Region::Variant::Edge)
    return lanes;

  const bool stalls = cost.isBoundByLatency;
  const bool loops =
      flow.hasLikely(flow.loops.getTopLevelLoops()) && region.variant != Region::Variant::ShortLoop;
  const unsigned fitting =
      target.vectorRegisters * (stalls ? kOvercommitment : 1) / registerPressure(divergence);
  unsigned registers =
      std::clamp(bit_floor(fitting), 1U, stalls || loops ? kMaxRegisters : kMaxStraightRegisters);
  if (region.isCompact)
    registers = std::min(registers, loops ? kMaxStraightRegisters : 1);
  while (registers > 1 && region.rankCount % (lanes * registers) != 0)
    registers /= 2;
  return std::min(lanes * registers, kMaxGangWidth);
}

unsigned chooseWidth(Region &region, const Target &target) {
  if (needsWholeWarps(region.function()))
    return abi::kWarpSize;
  const unsigned fastest = fastestWidth(region, target);
  // Lanes that exchange values through memory without __syncwarp must be in one gang.
  const unsigned warp = std::min<unsigned>(abi::kWarpSize, PowerOf2Ceil(region.rankCount));
  if (fastest < warp && !findWarpExchanges(region.function(), region.rank()).empty())
    return warp;
  return fastest;
}

/// Returns a summary such as "2 regions of 32 lanes, 1 region of 1 lane".
std::string describeWidths(SimdKernel &kernel) {
  // Variants for the edge, and regions that run once for the block, would only clutter the remark.
  std::map<unsigned, unsigned, std::greater<>> regionsOfWidth;
  for (const Region &region : kernel.regions())
    if (region.variant != Region::Variant::Edge && (region.rankCount > 1 || regionsOfWidth.empty()))
      ++regionsOfWidth[region.width];
  SmallVector<std::string> parts;
  for (const auto &[width, regions] : regionsOfWidth)
    parts.push_back(utostr(regions) + (regions == 1 ? " region of " : " regions of ") +
                    utostr(width) + (width == 1 ? " lane" : " lanes"));
  return parts.empty() ? "it has no effect" : join(parts, ", ");
}

} // namespace

void chooseWidths(SimdKernel &kernel) {
  for (Region &region : kernel.regions())
    if (!region.width)
      region.width = chooseWidth(region, kernel.target());
  kernel.remark = describeWidths(kernel);
}

} // namespace cucc::codegen
