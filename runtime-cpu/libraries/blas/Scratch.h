// Working memory, which each thread keeps for its next call.
#pragma once

#include <cstddef>

namespace cucc::blas {

class Scratch {
public:
  /// The buffer size that OpenBLAS expects on x86-64. Only the pages that are touched use memory.
  static constexpr size_t kBytes = (128 << 20) + 8192;

  /// Takes a buffer from this thread's pool. Throws std::bad_alloc if a new buffer cannot be
  /// mapped.
  static char *take();
  static void giveBack(void *bytes);

  Scratch() = default;
  Scratch(const Scratch &) = delete;
  ~Scratch() { giveBack(bytes); }

  char *const bytes = take();
};

} // namespace cucc::blas
