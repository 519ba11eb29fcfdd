// Runs copies and fills, on as many threads as their size is worth.
#pragma once

#include "runtime-cpu/memory/Transfer.h"

namespace cucc::runtime {

void runTransfer(const Copy &copy);
void runTransfer(const Fill &fill);
/// Runs a copy that the program did not ask for, so the profile leaves it out.
void runInternalCopy(const Copy &copy);

} // namespace cucc::runtime
