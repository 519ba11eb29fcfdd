// Prints the answers of the analyses, for cucc-opt.
#pragma once

#include "codegen/simd/kernel/SimdKernel.h"

namespace cucc::codegen {

/// Prints the analysis `name` of each region, in gangs of `width` lanes where that matters. It
/// normalises the regions' loops first, as a pass would.
llvm::Error printAnalysis(llvm::raw_ostream &stream, llvm::StringRef name, SimdKernel &kernel,
                          unsigned width);

} // namespace cucc::codegen
