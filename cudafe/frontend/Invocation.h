// Translates a job into Clang's options for one side.
#pragma once

#include "cudafe/frontend/HostCompiler.h"

#include <clang/Frontend/CompilerInvocation.h>

namespace cucc::cudafe {

/// Returns Clang's options for `side`, or null after reporting an error to `consumer`.
std::shared_ptr<clang::CompilerInvocation> createInvocation(const Job &job,
                                                            const HostCompiler &hostCompiler,
                                                            Side side,
                                                            clang::DiagnosticConsumer &consumer);

} // namespace cucc::cudafe
