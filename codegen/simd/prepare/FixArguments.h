#pragma once

#include "codegen/simd/analysis/PassOptions.h"

namespace cucc::codegen {

/// On the entry: the fields of its jit::SpecialisationCandidates.
inline constexpr llvm::StringLiteral kWishAnyAttribute = "cucc.wish-any",
                                     kWishSmallAttribute = "cucc.wish-small",
                                     kWishDisjointAttribute = "cucc.wish-disjoint";

/// Builds in what the options say of the kernel's arguments, and notes what would be worth knowing.
llvm::Error fixArguments(llvm::Module &module, const PassOptions &options);

} // namespace cucc::codegen
