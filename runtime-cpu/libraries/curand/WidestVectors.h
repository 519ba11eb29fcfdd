// The library is built for AVX2. Its hot loops are also compiled for AVX-512.
#pragma once

namespace cucc::random {

template <class Loop>
[[gnu::flatten, gnu::target("avx512f,avx512bw,avx512dq,avx512vl")]] void withAvx512(Loop loop) {
  loop();
}

/// Runs `loop` as compiled for this CPU's widest vectors.
template <class Loop> void withWidestVectors(Loop loop) {
  if (__builtin_cpu_supports("avx512dq"))
    return withAvx512(loop);
  loop();
}

} // namespace cucc::random
