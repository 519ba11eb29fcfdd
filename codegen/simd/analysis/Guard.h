// Which threads of a block have anything to do in a region.
#pragma once

#include <llvm/IR/IRBuilder.h>

namespace cucc::codegen {

/// A test at the top of a region, such as `tid < k`, outside which a thread does nothing that any
/// other thread would not do as well.
class Guard {
public:
  static std::optional<Guard> find(llvm::Function &region);

  /// The first rank that passes and the one after the last, if that is known now.
  std::optional<std::pair<unsigned, unsigned>> knownRange() const;
  /// Whether the ranks that pass are all before those that fail, or all after them.
  bool isMonotonic() const;
  /// For a monotonic guard, whether `rank` would pass in `call`, a call to the region.
  llvm::Value *passes(llvm::IRBuilder<> &builder, llvm::CallInst &call, llvm::Value *rank) const;

private:
  Guard(llvm::Function &region, llvm::Value *condition, bool passesIf)
      : region(&region), condition(condition), passesIf(passesIf) {}

  llvm::Function *region;
  llvm::Value *condition;
  bool passesIf;
};

} // namespace cucc::codegen
