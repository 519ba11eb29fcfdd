// How portable IR marks its kernels, variables and calls. Objects hold this IR, so the strings are
// a stored format.
#pragma once

#include <llvm/IR/Module.h>

namespace cucc::codegen {

/// The name prefix of everything that the runtime defines for device code.
inline constexpr llvm::StringLiteral kRuntimePrefix = "__cucc_";
/// The name prefix of every device function and variable, which avoids clashes with host symbols.
inline constexpr llvm::StringLiteral kDeviceSymbolPrefix = "__cucc_device.";
/// The variable that stands for every `extern __shared__` array.
inline constexpr llvm::StringLiteral kDynamicSharedName = "cucc.dynamic_shared";

/// A module flag: other units may call the module's functions, and it may call theirs.
inline constexpr llvm::StringLiteral kRelocatableFlag = "cucc.relocatable";
/// Marks a symbol that is external only until the host side has been linked in.
inline constexpr llvm::StringLiteral kUnitLocalMetadata = "cucc.unit-local";

// On kernels.
inline constexpr llvm::StringLiteral kKernelAttribute = "cucc.kernel";
inline constexpr llvm::StringLiteral kMaxThreadsAttribute = "cucc.max-threads";
inline constexpr llvm::StringLiteral kSharedBytesAttribute = "cucc.shared-bytes";
inline constexpr llvm::StringLiteral kDynamicOffsetAttribute = "cucc.dynamic-shared-offset";

// On a kernel's parameters.
/// The parameter points to a structure that is passed by value, and is read in place from the
/// launch's parameter buffer.
inline constexpr llvm::StringLiteral kInPlaceAttribute = "cucc.in-place";
/// The parameter is __restrict__. That promises less than LLVM's `noalias`.
inline constexpr llvm::StringLiteral kRestrictAttribute = "cucc.restrict";
/// The parameter is __grid_constant__, so it has one address for all threads.
inline constexpr llvm::StringLiteral kGridConstantAttribute = "nvvm.grid_constant";

// On variables.
/// The value is "device", "constant", "managed", "shared", or the SIMD engine's "scratch".
inline constexpr llvm::StringLiteral kSpaceAttribute = "cucc.space";
inline constexpr llvm::StringLiteral kSharedOffsetAttribute = "cucc.shared-offset";
/// The `annotate` attribute with which the front end marks a __managed__ variable.
inline constexpr llvm::StringLiteral kManagedAnnotation = "cucc.managed";

// On instructions.
/// The program wrote this barrier as __syncthreads.
inline constexpr llvm::StringLiteral kSyncThreadsAttribute = "cucc.syncthreads";
/// The lanes of a warp must make this call together.
inline constexpr llvm::StringLiteral kLockStepAttribute = "cucc.lock-step";
/// The lanes of a warp seem to exchange values through this plain access.
inline constexpr llvm::StringLiteral kExchangeMetadata = "cucc.exchange";
/// 32-bit local addresses take their upper bits from the address of this local variable.
inline constexpr llvm::StringLiteral kLocalAnchorMetadata = "cucc.local-anchor";
/// Exempts an instruction, and any function that it calls, from -ftz. The same string can annotate
/// a whole function.
inline constexpr llvm::StringLiteral kKeepsDenormalsMark = "cucc.keeps-denormals";

/// The widest access that a GPU makes, in bytes.
inline constexpr uint64_t kWidestAccess = 16;
/// The alignment that a GPU's compiler gives an array, which lets programs cast it to vectors.
inline llvm::Align alignmentForCasts(uint64_t bytes) {
  return llvm::Align(std::clamp<uint64_t>(llvm::bit_floor(bytes), 1, kWidestAccess));
}

inline bool isRelocatable(const llvm::Module &module) {
  return module.getModuleFlag(kRelocatableFlag) != nullptr;
}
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
/// Whether `value` is a device function or variable of the user's program.
inline bool isDeviceSymbol(const llvm::GlobalValue &value) {
  return value.getName().starts_with(kDeviceSymbolPrefix);
}
/// The name of a device function or variable in the user's program, still mangled.
llvm::StringRef sourceName(const llvm::GlobalValue &value);

/// Whether `pointer` is known to lead to shared or scratch memory, which no other OS thread sees.
bool isBlockPrivate(const llvm::Value *pointer);
/// Whether `pointer` is known to lead to memory that no thread writes while the kernel runs.
bool isReadOnlyInKernel(const llvm::Value *pointer);

/// The functions of `module` that have a body.
inline auto definedFunctions(llvm::Module &module) {
  return llvm::make_filter_range(module, std::not_fn(&llvm::Function::isDeclaration));
}

} // namespace cucc::codegen
