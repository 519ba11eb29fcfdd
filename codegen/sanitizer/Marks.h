// A mark stands for the check of one access, from before the optimiser runs until it is lowered:
//
//   %q = call ptr @cucc.mark(ptr %p, i64 bytes, i32 flags, i32 alignment)
//   %v = load i32, ptr %q
//
// It is opaque, so the access can be neither deleted, merged, narrowed nor speculated.
#pragma once

#include "cucc/abi/checks.h"

#include <llvm/IR/Constants.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Module.h>

namespace cucc::codegen {

struct Mark {
  llvm::Value *pointer() const { return call->getArgOperand(0); }
  llvm::Value *bytes() const { return call->getArgOperand(1); }
  uint32_t flags() const { return constant(2); }
  uint32_t alignment() const { return constant(3); }
  void addFlags(uint32_t more) const;

  llvm::CallInst *call;

private:
  uint32_t constant(unsigned index) const {
    return llvm::cast<llvm::ConstantInt>(call->getArgOperand(index))->getZExtValue();
  }
};

/// A variable whose size is known where it is used.
struct Object {
  static std::optional<Object> of(llvm::Value *start);

  llvm::Value *start;
  uint64_t bytes;
  checks::Space space;
};

llvm::SmallVector<Mark> marksIn(llvm::Function &function);

/// Marks every access that might be wrong.
void markAccesses(llvm::Function &function);

/// Removes the marks that can now be seen to need no check, and returns whether there were any.
bool removeSafeMarks(llvm::Function &function);

} // namespace cucc::codegen
