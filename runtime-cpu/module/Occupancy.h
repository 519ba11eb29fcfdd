// How many blocks of a kernel the device holds at once.
#pragma once

#include "runtime-cpu/module/Launch.h"

namespace cucc::runtime {

/// Zero if a launch of such blocks would be refused.
unsigned blocksPerMultiprocessor(const Function &function, int threads, size_t dynamicSharedBytes);

/// The most dynamic shared memory per block with which a multiprocessor still holds `blocks`.
/// Refuses if it cannot hold them even with none.
size_t availableDynamicSharedBytes(const Function &function, int blocks, int threads);

/// The blocks that the whole device claims to hold.
uint64_t residentBlocks(const Launch &launch);
/// The blocks that a real GPU holds, if that is more. Programs may rely on it without asking.
uint64_t mostResidentBlocks(const Launch &launch);

} // namespace cucc::runtime
