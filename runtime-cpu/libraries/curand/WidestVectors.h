// The library is built for AVX2. Its hot loops are also compiled for AVX-512.
#pragma once

namespace cucc::random {

#ifdef __x86_64__
template <class Loop>
[[gnu::flatten, gnu::target("avx512f,avx512bw,avx512dq,avx512vl")]] void withAvx512(Loop loop) {
  loop();
}
#endif

/// Runs `loop` as compiled for this CPU's widest vectors.
template <class Loop> void withWidestVectors(Loop loop) {
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx512dq"))
    return withAvx512(loop);
#endif
  loop();
}

} // namespace cucc::random
