#include "codegen/simd/widen/DescribeWidths.h"

#include <llvm/ADT/StringExtras.h>

#include <map>

using namespace llvm;

namespace cucc::codegen {

void describeWidths(SimdKernel &kernel) {
  // Variants for the edge, and regions that run once for the block, would only clutter the remark.
  std::map<unsigned, unsigned, std::greater<>> regionsOfWidth;
  for (const Region &region : kernel.regions())
    if (region.variant != Region::Variant::Edge && (region.rankCount > 1 || regionsOfWidth.empty()))
      ++regionsOfWidth[region.width];
  SmallVector<std::string> parts;
  for (const auto &[width, regions] : regionsOfWidth)
    parts.push_back(utostr(regions) + (regions == 1 ? " region of " : " regions of ") +
                    utostr(width) + (width == 1 ? " lane" : " lanes"));
  kernel.remark = parts.empty() ? "it has no effect" : join(parts, ", ");
}

} // namespace cucc::codegen
