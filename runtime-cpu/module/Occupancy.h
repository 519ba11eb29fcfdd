// How many blocks of a kernel the device holds at once.
#pragma once

#include "runtime-cpu/module/Launch.h"

namespace cucc::runtime {

/// Returns how many blocks fit on a multiprocessor, or zero if their launch would be refused.
unsigned blocksPerMultiprocessor(KernelHandle kernel, int threads, size_t dynamicSharedBytes);

/// Returns the most dynamic shared memory per block with which a multiprocessor still holds
/// `blocks` blocks. Refuses if they do not fit even without dynamic shared memory.
size_t availableDynamicSharedBytes(KernelHandle kernel, int blocks, int threads);

/// Returns how many of the launch's blocks the whole device reports that it holds at once.
uint64_t residentBlocks(const Launch &launch);
/// Returns the larger of residentBlocks() and the number of blocks that a real GPU holds. Programs
/// may rely on a GPU's number without querying the occupancy.
uint64_t mostResidentBlocks(const Launch &launch);

} // namespace cucc::runtime
