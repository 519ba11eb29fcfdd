// Translates the host compiler's flags for Clang, which compiles the host code of a CUDA file.
#pragma once

#include "cudafe/frontend/HostCompiler.h"

#include <clang/Basic/Diagnostic.h>

namespace cucc::cudafe {

/// Returns the flags for Clang's driver that stand for the job's host flags on one side. Warns of
/// each flag that would change the program's meaning and that Clang cannot follow.
std::vector<std::string> translateHostFlags(const Job &job, const HostCompiler &hostCompiler,
                                            Side side, clang::DiagnosticsEngine &diagnostics);

/// Whether cucc counts coverage itself: the job asks for it, and the host compiler's format is
/// known.
bool hasCoverage(const Job &job, const HostCompiler &hostCompiler);

} // namespace cucc::cudafe
