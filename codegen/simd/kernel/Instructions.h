// The kinds of instruction that the SIMD passes tell apart.
#pragma once

#include "codegen/ir/Primitives.h"

namespace cucc::codegen {

/// Marks a call to a scalar function whose effects include kAcquires, so that this is still known
/// after the function's body is deleted.
inline constexpr llvm::StringLiteral kAcquiresAttribute = "cucc.acquires";
/// Marks a wait that only another thread of the same block can end, as at a named barrier.
inline constexpr llvm::StringLiteral kAtBarrierAttribute = "cucc.at-barrier";

/// Whether `instruction` computes its result from its operands alone, and has no effect.
bool isPure(const llvm::Instruction &instruction);
/// Whether `call` is pure and has a vector form.
bool isElementwise(const llvm::CallInst &call);
bool isPrefetch(const llvm::Instruction &instruction);

/// Whether the thread yields at `instruction`, in a loop that may be waiting for another block.
bool spinsOnMemory(const llvm::Instruction &instruction);
/// Whether all the threads of the block that have not exited are together after `instruction`.
bool reconvergesBlock(const llvm::Instruction &instruction);
/// Whether all the lanes of a warp that have not exited are together after `instruction`.
bool reconvergesWarp(const llvm::Instruction &instruction);
bool hasBarrier(const llvm::BasicBlock *block);

/// Whether the lanes of a warp must run `function` together.
bool needsWholeWarps(const llvm::Function &function);

/// Returns the vector reduction that combines the operands of several updates like `update` into
/// one operand, or not_intrinsic if there is none.
llvm::Intrinsic::ID combinerOf(const llvm::AtomicRMWInst &update);

} // namespace cucc::codegen
