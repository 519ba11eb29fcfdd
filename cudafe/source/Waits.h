// Guesses which loops wait for another thread.
#pragma once

#include "cudafe/source/DeviceProgram.h"

namespace cucc::cudafe::source {

/// Whether `loop` may repeat until another thread writes something.
bool mayWait(const clang::Stmt &loop, const DeviceProgram &program);

} // namespace cucc::cudafe::source
