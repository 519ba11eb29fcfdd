// Finds the effects of an instruction or a function that concern other threads, including the
// effects of every function that it may call.
#pragma once

#include "codegen/ir/PortableIr.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/Instructions.h>

namespace cucc::codegen {

enum Effect : uint16_t {
  kSynchronises = 1,     ///< A barrier or a warp collective.
  kNeedsLockStep = 2,    ///< A volatile access, __activemask, or a call with kLockStepAttribute.
  kPolls = 4,            ///< A volatile or atomic read.
  kOrdersMemory = 8,     ///< A fence or an atomic access.
  kSpins = 16,           ///< A primitive that spins.
  kExits = 32,           ///< A primitive that ends the thread.
  kLeavesTheUnit = 64,   ///< A call to a function that another unit defines.
  kExchanges = 128,      ///< An access with kExchangeMetadata.
  kLikelyWaits = 256,    ///< A spin that is not marked cold.
  kAcquires = 512,       ///< A fence, or a poll after which the thread may rely on others' writes.
  kPrints = 1024,        ///< A call to printf.
  kNeedsOneStack = 2048, ///< A 32-bit local address, which must be near the function's variables.
};
using Effects = unsigned;
/// The effects by which other threads may run on fibers before the code ends.
constexpr Effects kMaySuspend =
    kSynchronises | kNeedsLockStep | kExchanges | kSpins | kLeavesTheUnit;

/// The effects of `instruction` itself, apart from any function that it calls.
Effects ownEffects(const llvm::Instruction &instruction);

/// Summarises the effects of each function in a module. An indirect call is assumed to reach any
/// address-taken function with a matching number of parameters, unless it lists its `callees`.
class CallGraphEffects {
public:
  explicit CallGraphEffects(llvm::Module &module);

  Effects effects(const llvm::Function &function) const { return summaries.lookup(&function); }
  /// The instruction's own effects and the effects of any function that it may call.
  Effects effects(const llvm::Instruction &instruction) const;
  /// The effects of the functions that `call` may call, apart from the call itself.
  Effects calleeEffects(const llvm::CallInst &call) const;
  /// Whether `function` may be called during `call`.
  bool mayReach(const llvm::CallInst &call, llvm::Function &function) const;
  /// `root` and every function that it may call, however deep.
  llvm::SetVector<llvm::Function *> functionsFrom(llvm::Function &root) const;
  bool isRecursive(llvm::Function &function) const;
  /// The functions of this module that `call` may call directly.
  llvm::SmallVector<llvm::Function *, 1> targets(const llvm::CallInst &call) const;

private:
  bool relocatable; ///< If so, a function pointer may lead into another unit.
  llvm::SmallVector<llvm::Function *> addressTaken;
  llvm::DenseMap<const llvm::Function *, llvm::SetVector<llvm::Function *>> callees;
  llvm::DenseMap<const llvm::Function *, Effects> summaries;
};

} // namespace cucc::codegen
