#include "runtime-cpu/matrix/LaneSlots.h"

#include "runtime-cpu/support/Bits.h"

namespace cucc::runtime {

using namespace matrix;

static RunSteps *bestForThisCpu() {
#if defined(__x86_64__)
  if (!__builtin_cpu_supports("avx512vl") || !__builtin_cpu_supports("avx512bw") ||
      !__builtin_cpu_supports("avx512dq"))
    return __cucc_run_matrix_steps_in_gang_avx2;
  return __builtin_cpu_supports("avx512vnni") ? __cucc_run_matrix_steps_in_gang_avx512vnni
                                              : __cucc_run_matrix_steps_in_gang_avx512;
#else
  return __cucc_run_matrix_steps_in_gang_portable;
#endif
}

void LaneSlots::run(const Step *steps, std::span<uint32_t *const, abi::kWarpSize> arrays,
                    const char *sharedArena) {
  auto forEachStep = [&](auto visit) {
    const Step *step = steps;
    do
      visit(*step);
    while (!step++->isLast);
  };
  forEachStep([&](const Step &step) {
    forEachBit(uint32_t{step.fetchedOperands}, [&](unsigned index) {
      const Slot slot = step.operands[index];
      for (unsigned lane = 0; lane < abi::kWarpSize; ++lane)
        slots[slot % 2][slot / 2].lanes[lane] = arrays[lane] ? arrays[lane][slot] : 0;
    });
  });
  bestForThisCpu()(~0U, steps, slots[0], slots[1], sharedArena);
  forEachStep([&](const Step &step) {
    forEachBit(uint32_t{step.returnedResults}, [&](unsigned index) {
      const Slot slot = step.results[index];
      for (unsigned lane = 0; lane < abi::kWarpSize; ++lane)
        if (arrays[lane])
          arrays[lane][slot] = slots[slot % 2][slot / 2].lanes[lane];
    });
  });
}

} // namespace cucc::runtime
