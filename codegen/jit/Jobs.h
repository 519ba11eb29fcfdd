#pragma once

#include "cucc/abi/jit_protocol.h"

#include <llvm/Support/Error.h>

namespace cucc::codegen {

/// Returns the answer that jit_protocol.h describes for `job`, or the reason why there is none.
/// `cpu` is LLVM's name for the runtime's CPU, or empty if this process sees the same CPU.
llvm::Expected<std::string> runJob(const jit::Job &job, llvm::StringRef cpu);

} // namespace cucc::codegen
