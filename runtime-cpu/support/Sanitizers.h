// AddressSanitizer's interface. The functions are null unless the program has that sanitizer.
#pragma once

#include <cstddef>

extern "C" {
[[gnu::weak]] void __sanitizer_start_switch_fiber(void **fakeStack, const void *bottom,
                                                  size_t bytes);
[[gnu::weak]] void __sanitizer_finish_switch_fiber(void *fakeStack, const void **oldBottom,
                                                   size_t *oldBytes);
[[gnu::weak]] void __asan_poison_memory_region(const volatile void *start, size_t bytes);
[[gnu::weak]] void __asan_unpoison_memory_region(const volatile void *start, size_t bytes);
}

namespace cucc::runtime {

inline bool hasAddressSanitizer() { return __asan_poison_memory_region; }

inline void setPoisoned(const void *start, size_t bytes, bool poisoned) {
  if (hasAddressSanitizer())
    (poisoned ? __asan_poison_memory_region : __asan_unpoison_memory_region)(start, bytes);
}

} // namespace cucc::runtime
