// The form of a module on its way through the SIMD passes.
//
// `cucc.entry` is the jit::Entry. For each block it calls the *thread function*: one thread's
// scalar code, whose first parameter is the thread's rank and whose others are the same for the
// whole block. A call that passes rank 0 stands for running every thread. Splitting at barriers
// turns the thread function into several of that kind, the *regions*, and each ends as a loop over
// *gangs*: groups of consecutive ranks that run as the lanes of vectors.
#pragma once

#include "codegen/ir/Primitives.h"
#include "cucc/abi/objects.h"

#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/Module.h>

namespace cucc::codegen {

inline constexpr llvm::StringLiteral kEntryName = "cucc.entry";
inline constexpr llvm::StringLiteral kSleefPrefix = "__cucc_sleef_";
/// Which parameter of a thread function is blockIdx.x.
inline constexpr unsigned kBlockIndexParameter = 2;
inline constexpr unsigned kMaxGangWidth = 64;
/// For questions about shapes that come before the width is chosen.
inline constexpr unsigned kTypicalWidth = 16;
/// The most neighbouring fields that a thread accesses as one.
inline constexpr unsigned kMaxFields = 8;
/// This many bytes before and after any shared or scratch variable are the block's own too.
inline constexpr unsigned kPrivateMargin = 512;

/// Marks a thread function or region, with the number of ranks to run.
inline constexpr llvm::StringLiteral kRanksAttribute = "cucc.ranks";
/// If rows are padded with ranks that have no thread: the threads and the ranks in a row.
inline constexpr llvm::StringLiteral kRowThreadsAttribute = "cucc.row-threads";
inline constexpr llvm::StringLiteral kRowRanksAttribute = "cucc.row-ranks";
/// On a parameter that is the kernel's own: where it lies in the parameter buffer.
inline constexpr llvm::StringLiteral kOffsetAttribute = "cucc.offset";
/// On the parameters of a region that point to its block's state: see regions/Regions.h.
inline constexpr llvm::StringLiteral kControlIn = "cucc.control-in",
                                     kControlOut = "cucc.control-out";
/// On a function whose gangs take turns with the same memory for their arrays, so cannot be split.
inline constexpr llvm::StringLiteral kReusesLocalsAttribute = "cucc.reuses-locals";
/// On a region that has another form for most blocks.
inline constexpr llvm::StringLiteral kAtEdgeAttribute = "cucc.at-edge";
/// On a region whose loop makes too few trips to gain from wide gangs.
inline constexpr llvm::StringLiteral kFewTripsAttribute = "cucc.few-trips";
/// On a call for one lane, to a function that has kAcquires.
inline constexpr llvm::StringLiteral kAcquiresAttribute = "cucc.acquires";
/// On a spin at a named barrier or a meeting, which only an arrival in its own block can end.
inline constexpr llvm::StringLiteral kAtBarrierAttribute = "cucc.at-barrier";
/// The number of lanes in a region's gangs.
inline constexpr llvm::StringLiteral kWidthAttribute = "cucc.width";

inline llvm::Argument *rankOf(llvm::Function &function) { return function.getArg(0); }
inline unsigned rankCount(const llvm::Function &function) {
  return function.getFnAttributeAsParsedInteger(kRanksAttribute);
}
inline unsigned widthOf(const llvm::Function &function) {
  return function.getFnAttributeAsParsedInteger(kWidthAttribute);
}

/// The thread function, or after splitting the regions.
llvm::SmallVector<llvm::Function *> threadFunctions(llvm::Module &module);

/// Whether the lanes of a warp must run `function` together.
bool needsWholeWarps(const llvm::Function &function);

/// Memory for the running block alone, which ends up in the entry's scratch buffer.
llvm::GlobalVariable *createScratch(llvm::Module &module, llvm::Type *type, const llvm::Twine &name,
                                    llvm::Align alignment = llvm::Align(64));

/// A scratch array with one `type` for each thread.
llvm::GlobalVariable *createThreadArray(llvm::Function &thread, llvm::Type *type,
                                        const llvm::Twine &name);
llvm::Value *threadElement(llvm::IRBuilder<> &builder, llvm::GlobalVariable *array);

/// The vector reduction that gives one operand with the effect of several such updates, if any.
llvm::Intrinsic::ID combinerOf(const llvm::AtomicRMWInst &update);

/// Whether all the lanes of a warp that have not exited are together after `instruction`.
bool gathersWarp(const llvm::Instruction &instruction);

bool isPrefetch(const llvm::Instruction &instruction);

/// Whether `call` computes a value from its arguments alone, in a way that vectors can too.
bool isElementwise(const llvm::CallInst &call);

} // namespace cucc::codegen
