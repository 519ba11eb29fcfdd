#pragma once

#include "codegen/ir/PortableIr.h"

namespace cucc::codegen {

/// Passes each scalar __grid_constant__ parameter by reference if its address may be observed.
/// `module` is as Clang made it.
void addressGridConstants(llvm::Module &module);

} // namespace cucc::codegen
