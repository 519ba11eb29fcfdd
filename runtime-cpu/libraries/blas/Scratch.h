// Working memory, which each thread keeps for its next call.
#pragma once

#include <cstddef>

namespace cucc::blas {

class Scratch {
public:
  /// What OpenBLAS expects of a buffer on x86-64. Only the pages that are touched cost anything.
  static constexpr size_t kBytes = (128 << 20) + 8192;

  /// Throws std::bad_alloc.
  static char *take();
  static void giveBack(void *bytes);

  Scratch() = default;
  Scratch(const Scratch &) = delete;
  ~Scratch() { giveBack(bytes); }

  char *const bytes = take();
};

} // namespace cucc::blas
