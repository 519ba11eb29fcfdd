#pragma once

#include "cucc/abi/stackless.h"

#include <llvm/IR/IRBuilder.h>

namespace cucc::codegen {

/// One lane's entries in abi::Suspensions. An argument that the primitive lacks is null.
struct EncodedSuspension {
  abi::Suspension kind;
  llvm::Value *mask = nullptr, *value = nullptr;
};

/// Emits the arguments of `call`, which suspends or ends its thread, as the runtime takes them.
EncodedSuspension encodeSuspension(llvm::IRBuilder<> &builder, llvm::CallInst &call);

} // namespace cucc::codegen
