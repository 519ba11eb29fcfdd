#pragma once

#include <llvm/ADT/APInt.h>
#include <llvm/IR/Function.h>

#include <map>
#include <vector>

namespace cucc::codegen {

/// Works out, for every thread of the block, the integers that depend on nothing but its rank.
class RankValues {
public:
  explicit RankValues(llvm::Function &function) : function(function) {}

  /// Indexed by rank. Empty if `value` depends on anything else.
  const std::vector<llvm::APInt> &of(const llvm::Value *value);
  /// The lanes of `value` if they are the same in every gang of `width` lanes, or else null.
  llvm::Constant *inEveryGang(const llvm::Value *value, unsigned width);

private:
  std::vector<llvm::APInt> compute(const llvm::Value *value);

  llvm::Function &function;
  std::map<const llvm::Value *, std::vector<llvm::APInt>> known;
};

} // namespace cucc::codegen
