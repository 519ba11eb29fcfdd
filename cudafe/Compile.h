// Compiles one CUDA translation unit, in process. The folders of cudafe are, lowest first:
//
//   support/   the job, and questions about Clang's syntax tree
//   dialect/   makes Clang accept and reject what nvcc does
//   frontend/  runs Clang for the host or for the device
//   ir/        turns the two syntax trees into an object or PTX
//   source/    turns them into C++ source instead
#pragma once

#include "codegen/DeviceCode.h"
#include "cudafe/support/Job.h"

namespace cucc::cudafe {

struct Result {
  std::vector<codegen::KernelReport> kernels;
  std::vector<Dependency> dependencies; ///< The files that either side read, the input first.
};

/// Runs `job` and prints its diagnostics to the standard error. Returns nothing after an error. To
/// save time the syntax trees are not freed, so each job should run in its own process.
std::optional<Result> compile(const Job &job);

/// Compiles the PTX in `text` to a relocatable object, and returns whether it did. `text` also
/// encodes the objects that it will be linked with.
bool compilePtx(Job job, llvm::StringRef text);

} // namespace cucc::cudafe
