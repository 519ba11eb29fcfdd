// Checks a matmul's descriptors against each other, and submits it.
#pragma once

#include "runtime-cpu/libraries/cublasLt/Descriptors.h"

namespace cucc::cublasLt {

struct Problem {
  /// Refuses descriptors that do not fit together, or that a GPU has no algorithm for.
  Problem(const Matmul &operation, const Layout &a, const Layout &b, const Layout &c,
          const Layout &d);

  void submit(const char *name, cudaStream_t stream, const void *alpha, const void *a,
              const void *b, const void *beta, const void *c, void *d) const;

  const Matmul operation;
  const Layout aLayout, bLayout, cLayout, dLayout;
};

void checkTypes(cublasComputeType_t computeType, Type scale, Type a, Type b, Type c, Type d);

} // namespace cucc::cublasLt
