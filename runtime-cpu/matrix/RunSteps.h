// Runs batches of matrix operations, for both engines. cucc/abi/matrices.h describes them.
#pragma once

#include "cucc/abi/matrices.h"
#include "cucc/abi/objects.h"

namespace cucc::runtime {

/// One slot: a word for each lane of a warp.
struct alignas(64) WarpWords {
  uint32_t lanes[abi::kWarpSize];
};

/// The signature of the primitive RunMatrixStepsInGang.
using RunSteps = void(uint32_t mask, const matrix::Step *steps, WarpWords *evenSlots,
                      WarpWords *oddSlots, const char *sharedArena);

} // namespace cucc::runtime

// RunSteps.cpp is compiled once for each of these.
extern "C" {
#if defined(__x86_64__)
cucc::runtime::RunSteps __cucc_run_matrix_steps_in_gang_avx2,
    __cucc_run_matrix_steps_in_gang_avx512, __cucc_run_matrix_steps_in_gang_avx512vnni;
#else
cucc::runtime::RunSteps __cucc_run_matrix_steps_in_gang_portable;
#endif
}
