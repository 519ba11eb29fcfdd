#include "runtime-cpu/libraries/blas/OpenBlas.h"

#include "runtime-cpu/libraries/blas/Scratch.h"

#include <string_view>

extern "C" {

#define CUCC_SAME(name) CUCC_FOUR(name, s##name, d##name, c##name, z##name)
#define CUCC_FOUR(name, s, d, c, z) void s##_(), d##_(), c##_(), z##_();
CUCC_OPENBLAS_ROUTINES(CUCC_SAME, CUCC_FOUR)
#undef CUCC_FOUR

// The linker's --wrap option redirects OpenBLAS's calls to the following functions.

/// Replaces OpenBLAS's buffer pool, which has no lock in the single-threaded build.
void *__wrap_blas_memory_alloc(int) { return cucc::blas::Scratch::take(); }
void __wrap_blas_memory_free(void *buffer) { cucc::blas::Scratch::giveBack(buffer); }

/// Stops OpenBLAS from discarding its table of kernels at exit, when work may still be running.
void __wrap_gotoblas_dynamic_quit() {}

/// Hides the environment, whose settings are meant for the program's own copy of OpenBLAS. Also
/// selects the kernels by CPU features, because OpenBLAS selects them by the processor's model, and
/// falls back to slow kernels for a model that it does not know.
const char *__wrap_getenv(const char *name) {
  if (name != std::string_view("OPENBLAS_CORETYPE"))
    return nullptr;
  __builtin_cpu_init();
  if (__builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512bw") &&
      __builtin_cpu_supports("avx512dq"))
    return "SkylakeX";
  return __builtin_cpu_is("amd") ? "Zen" : "Haswell";
}
}

namespace cucc::blas {

Function functionFor(Routine routine, Type type) {
#define CUCC_FOUR(name, s, d, c, z) {{s##_, d##_}, {c##_, z##_}},
  static constexpr Function kFunctions[][2][2] = {CUCC_OPENBLAS_ROUTINES(CUCC_SAME, CUCC_FOUR)};
  return kFunctions[int(routine)][isComplex(type)][realOf(type) == CUDA_R_64F];
}

} // namespace cucc::blas
