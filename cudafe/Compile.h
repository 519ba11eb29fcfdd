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

/// Prints the job's diagnostics to the standard error, and returns nothing if one was an error. To
/// save time it does not free the syntax trees, so each job should have a process of its own.
std::optional<Result> compile(const Job &job);

} // namespace cucc::cudafe
