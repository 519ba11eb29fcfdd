// Translates a job into Clang's options for one of the two passes.
#pragma once

#include "cudafe/Compile.h"
#include "cudafe/HostCompiler.h"

#include <clang/Frontend/CompilerInvocation.h>

namespace cucc::cudafe {

enum class Side : uint8_t { Host, Device };

/// Returns null if it has reported an error.
std::shared_ptr<clang::CompilerInvocation> createInvocation(const Job &job,
                                                            const HostCompiler &hostCompiler,
                                                            Side side,
                                                            clang::DiagnosticConsumer &consumer);

} // namespace cucc::cudafe
