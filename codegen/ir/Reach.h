// Which functions a call may reach, and what they do that concerns other threads.
#pragma once

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Module.h>

#include <cstdint>

namespace cucc::codegen {

enum Effect : uint16_t {
  kSynchronises = 1,     ///< A barrier or a warp collective.
  kNeedsLockStep = 2,    ///< A volatile access, __activemask, or a call that is marked so.
  kPolls = 4,            ///< A volatile or atomic read.
  kOrdersMemory = 8,     ///< A fence or an atomic access.
  kSpins = 16,           ///< __cucc_spin or __cucc_wait.
  kExits = 32,           ///< __cucc_exit.
  kLeavesTheUnit = 64,   ///< A call to a function that another unit defines.
  kExchanges = 128,      ///< A plain access that lanes seem to expect in lock-step.
  kLikelyWaits = 256,    ///< A spin that is not cold.
  kAcquires = 512,       ///< A fence, or a poll after which the thread may know of others' writes.
  kPrints = 1024,        ///< printf.
  kNeedsOneStack = 2048, ///< A 32-bit local address, which must be near the function's variables.
};
using Effects = unsigned;

/// On the local variable from whose address 32-bit local addresses take their upper bits.
inline constexpr llvm::StringLiteral kLocalAnchorMetadata = "cucc.local-anchor";

/// On the accesses that have kExchanges.
inline constexpr llvm::StringLiteral kExchangeMetadata = "cucc.exchange";

/// The effects of `instruction` itself, apart from any function that it calls.
Effects ownEffects(const llvm::Instruction &instruction);

class Reach {
public:
  explicit Reach(llvm::Module &module);

  Effects effects(const llvm::Function &function) const { return summaries.lookup(&function); }
  /// Including those of whatever it may call.
  Effects effects(const llvm::Instruction &instruction) const;
  /// Of the functions that `call` may call, apart from the call itself.
  Effects calleeEffects(const llvm::CallInst &call) const;
  /// Whether `function` may be called during `call`.
  bool mayReach(const llvm::CallInst &call, llvm::Function &function) const;
  /// `root` and every function that it may call, however deep.
  llvm::SetVector<llvm::Function *> functionsFrom(llvm::Function &root) const;
  bool isRecursive(llvm::Function &function) const;

private:
  llvm::SmallVector<llvm::Function *, 1> targets(const llvm::CallInst &call) const;

  bool relocatable; ///< If so, a function pointer may lead into another unit.
  llvm::SmallVector<llvm::Function *> addressTaken;
  llvm::DenseMap<const llvm::Function *, llvm::SetVector<llvm::Function *>> callees;
  llvm::DenseMap<const llvm::Function *, Effects> summaries;
};

} // namespace cucc::codegen
