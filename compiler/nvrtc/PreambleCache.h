// Keeps the preambles of this process's latest programs.
#pragma once

#include "compiler/nvrtc/Options.h"

namespace cucc::nvrtc {

/// Returns the precompiled form of the program in `job`, which holds only the start of a real one.
/// Returns null if that has an error, or if precompiling is not yet worth its time.
std::shared_ptr<const cudafe::Preamble> findPreamble(const cudafe::Job &job,
                                                     const Options &options);

} // namespace cucc::nvrtc
