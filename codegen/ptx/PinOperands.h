#pragma once

#include "codegen/ptx/AsmStatement.h"

namespace cucc::ptx {

/// Prepares `function` for branches from one of its asm statements to another, and chooses the
/// registers of their operands. Returns the statements, each of which starts a block.
std::list<AsmStatement> pinOperands(llvm::Function &function);

} // namespace cucc::ptx
