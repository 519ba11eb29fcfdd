// Turns a kernel's signals into CUDA's sticky errors.
#pragma once

namespace cucc::runtime {

/// Signals that are not a kernel's go on to the program's handlers.
void installFaultHandlers();

} // namespace cucc::runtime
