// The compiler's own invariants. A user's mistake is an llvm::Error, never a failed assertion.
#pragma once

#include <llvm/ADT/Twine.h>
#include <llvm/Support/ErrorHandling.h>

/// Asserts `condition` in every build, including release builds. In the JIT, a failure leaves the
/// kernel on fibers.
#define CUCC_ASSERT(condition, invariant)                                                          \
  ((condition) ? void()                                                                            \
               : llvm::reportFatalInternalError(__FILE_NAME__ ":" + llvm::Twine(__LINE__) +        \
                                                ": broken invariant: " invariant))
