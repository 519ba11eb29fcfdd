// Narrows the words of the parameters that a kernel may use as addresses to those that one launch
// may use, given its other arguments.
#pragma once

#include "runtime-cpu/device/KernelInfo.h"
#include "runtime-cpu/jit/LoadedImage.h"

#include <atomic>
#include <memory>
#include <mutex>

namespace cucc::runtime {

class WordFilter {
public:
  /// Gets the filter's code from the cache or the JIT, the first time that it is called.
  void prepare(const KernelInfo &function);

  /// Rules out no word before prepare() is called, or if that failed.
  uint64_t usedWords(const void *parameters) const {
    const jit::UsedWords code = entry.load(std::memory_order_acquire);
    return code ? code(parameters) : ~uint64_t{0};
  }

private:
  std::once_flag prepared;
  std::unique_ptr<LoadedImage> image;
  std::atomic<jit::UsedWords> entry = nullptr;
};

} // namespace cucc::runtime
