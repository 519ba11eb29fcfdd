// Turns a kernel's signals into CUDA's sticky errors.
#pragma once

namespace cucc::runtime {

/// Signals that are not a kernel's go on to the handlers that the program had.
void installFaultHandlers();

/// Gives this thread a signal stack if it has none, so that a kernel may overflow its own.
void catchFaultsOnThisThread();

} // namespace cucc::runtime
