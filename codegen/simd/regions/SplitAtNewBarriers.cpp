#include "codegen/simd/regions/SplitAtNewBarriers.h"

#include "codegen/ir/Primitives.h"
#include "codegen/simd/regions/HoistUniformControl.h"
#include "codegen/simd/regions/SplitAtBarriers.h"
#include "codegen/simd/regions/Tidy.h"

using namespace llvm;

namespace cucc::codegen {

void splitAtNewBarriers(SimdKernel &kernel) {
  if (callsTo(Primitive::SyncBlock, kernel.module()).empty())
    return;
  for_each(kernel.regions(), hoistUniformControl);
  splitAtBarriers(kernel);
  tidy(kernel);
}

} // namespace cucc::codegen
