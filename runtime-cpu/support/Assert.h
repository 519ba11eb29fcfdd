// Asserts the runtime's own invariants. A caller's mistake is a refusal, never a failed assertion.
#pragma once

#include "runtime-cpu/support/Error.h"

#include <cstdlib>

namespace cucc::runtime {

[[noreturn, gnu::cold]] inline void failAssertion(const char *file, int line,
                                                  const char *invariant) {
  report("internal error: %s:%d: broken invariant: %s", file, line, invariant);
  std::abort();
}

} // namespace cucc::runtime

/// The condition is checked in every build, so it must be cheap.
#define CUCC_ASSERT(condition, invariant)                                                          \
  ((condition) ? void() : ::cucc::runtime::failAssertion(__FILE_NAME__, __LINE__, invariant))
