#pragma once

#include "codegen/simd/kernel/SimdKernel.h"

#include <llvm/Support/Error.h>

namespace cucc::codegen {

/// Says that a kernel would take longer to compile than SimdOptions::allowance.
struct TooCostly : llvm::ErrorInfo<TooCostly> {
  static inline char ID = 0; // NOLINT(readability-identifier-naming): LLVM requires this name.

  explicit TooCostly(int64_t nanoseconds) : nanoseconds(nanoseconds) {}
  void log(llvm::raw_ostream &stream) const override { stream << "it is not yet worth compiling"; }
  std::error_code convertToErrorCode() const override { return llvm::inconvertibleErrorCode(); }

  int64_t nanoseconds;
};

/// Predicts the time to compile a widened kernel, and fails with TooCostly if that is not allowed.
llvm::Error predictTime(SimdKernel &kernel);

} // namespace cucc::codegen
