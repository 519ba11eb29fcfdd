// The vocabulary of portable IR: its primitives, and how kernels and variables are marked.
#pragma once

#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/Module.h>

#include <cstdint>

namespace cucc::codegen {

/// The functions of cucc/abi/primitives.h that the compiler knows.
enum class Primitive : uint8_t {
  None,
  SyncBlock,
  SyncBlockCount,
  SyncGrid,
  BarrierSync,
  BarrierArrive,
  SyncWarp,
  Shuffle,
  Ballot,
  Match,
  Reduce,
  ActiveMask,
  Spin,
  Wait,
  EndWait,
  CatchUp,
  Exit,
  SharedArena,
  DynamicSharedBytes,
};

Primitive primitiveOf(const llvm::Function &function);
/// The primitive that `value` is a call to.
Primitive primitiveOf(const llvm::Value *value);
llvm::StringRef nameOf(Primitive primitive);

/// Calls `primitive`, declaring it if need be.
llvm::CallInst *callPrimitive(llvm::IRBuilderBase &builder, Primitive primitive,
                              llvm::ArrayRef<llvm::Value *> arguments = {});
llvm::SmallVector<llvm::CallInst *> callsTo(Primitive primitive, llvm::Module &module);
/// Gives a primitive's declaration the attributes that the optimiser may rely on, and no others.
void setPrimitiveAttributes(llvm::Function &function);

inline bool isBlockBarrier(Primitive primitive) {
  return primitive >= Primitive::SyncBlock && primitive <= Primitive::SyncGrid;
}
inline bool isNamedBarrier(Primitive primitive) {
  return primitive == Primitive::BarrierSync || primitive == Primitive::BarrierArrive;
}
/// Whether it takes a mask of the lanes that it waits for.
inline bool isCollective(Primitive primitive) {
  return primitive >= Primitive::SyncWarp && primitive <= Primitive::Reduce;
}

/// Whether the thread gives way there, in a loop that may be waiting for another.
inline bool isSpin(Primitive primitive) {
  return primitive == Primitive::Spin || primitive == Primitive::Wait;
}
/// Whether any thread in `module` does.
bool hasSpins(llvm::Module &module);
bool readsClock(const llvm::CallInst &call);

/// A GPU's, in bytes.
inline constexpr uint64_t kWidestAccess = 16;
/// Programs cast arrays to vectors, and a GPU's compiler lays them out so that they can.
inline llvm::Align alignmentForCasts(uint64_t bytes) {
  return llvm::Align(std::clamp<uint64_t>(llvm::bit_floor(bytes), 1, kWidestAccess));
}

inline constexpr llvm::StringLiteral kRuntimePrefix = "__cucc_";

/// A module flag: other units may call the module's functions, and it theirs.
inline constexpr llvm::StringLiteral kRelocatableFlag = "cucc.relocatable";
inline bool isRelocatable(const llvm::Module &module) {
  return module.getModuleFlag(kRelocatableFlag) != nullptr;
}

inline constexpr llvm::StringLiteral kKernelAttribute = "cucc.kernel";
inline constexpr llvm::StringLiteral kMaxThreadsAttribute = "cucc.max-threads";
inline constexpr llvm::StringLiteral kSharedBytesAttribute = "cucc.shared-bytes";
inline constexpr llvm::StringLiteral kDynamicOffsetAttribute = "cucc.dynamic-shared-offset";
/// On a kernel's parameter that points to a structure passed by value.
inline constexpr llvm::StringLiteral kInPlaceAttribute = "cucc.in-place";

/// On a kernel's __restrict__ parameter, in place of the promise that LLVM would take it for.
inline constexpr llvm::StringLiteral kRestrictAttribute = "cucc.restrict";

/// On a barrier that the program wrote as __syncthreads.
inline constexpr llvm::StringLiteral kSyncThreadsAttribute = "cucc.syncthreads";

/// On a call that the lanes of a warp must make together.
inline constexpr llvm::StringLiteral kLockStepAttribute = "cucc.lock-step";

/// On a variable: "device", "constant", "managed", "shared", or the SIMD engine's "scratch".
inline constexpr llvm::StringLiteral kSpaceAttribute = "cucc.space";
inline constexpr llvm::StringLiteral kSharedOffsetAttribute = "cucc.shared-offset";
/// On a symbol that is external only until the host side has been linked in.
inline constexpr llvm::StringLiteral kUnitLocalMetadata = "cucc.unit-local";
/// Stands for every `extern __shared__` array.
inline constexpr llvm::StringLiteral kDynamicSharedName = "cucc.dynamic_shared";

inline bool isKernel(const llvm::Function &function) {
  return function.hasFnAttribute(kKernelAttribute);
}
inline llvm::StringRef spaceOf(const llvm::GlobalVariable &variable) {
  return variable.getAttribute(kSpaceAttribute).getValueAsString();
}
inline bool isShared(const llvm::GlobalVariable &variable) { return spaceOf(variable) == "shared"; }
inline bool isScratch(const llvm::GlobalVariable &variable) {
  return spaceOf(variable) == "scratch";
}
/// Whether `pointer` is known to lead to shared or scratch memory, which no other OS thread sees.
bool isBlockPrivate(const llvm::Value *pointer);

/// Whether `pointer` is known to lead to memory that no thread writes while the kernel runs.
bool isReadOnlyInKernel(const llvm::Value *pointer);

/// The name of a device function or variable in the user's program, still mangled.
llvm::StringRef sourceName(const llvm::GlobalValue &value);

} // namespace cucc::codegen
