// Tells AddressSanitizer and valgrind about memory that we manage. AddressSanitizer's functions are
// null unless the program is linked with it, and valgrind's requests do nothing outside valgrind.
#pragma once

#include <cstddef>

#if __has_include(<valgrind/memcheck.h>)
#include <valgrind/memcheck.h>
#else
#define RUNNING_ON_VALGRIND 0
#define VALGRIND_MAKE_MEM_NOACCESS(start, bytes) 0
#define VALGRIND_MAKE_MEM_DEFINED(start, bytes) 0
#define VALGRIND_STACK_REGISTER(start, end) 0u
#define VALGRIND_STACK_DEREGISTER(id) static_cast<void>(id)
#endif

extern "C" {
[[gnu::weak]] void __sanitizer_start_switch_fiber(void **fakeStack, const void *bottom,
                                                  size_t bytes);
[[gnu::weak]] void __sanitizer_finish_switch_fiber(void *fakeStack, const void **oldBottom,
                                                   size_t *oldBytes);
[[gnu::weak]] void __asan_poison_memory_region(const volatile void *start, size_t bytes);
[[gnu::weak]] void __asan_unpoison_memory_region(const volatile void *start, size_t bytes);
[[gnu::weak]] void *__asan_region_is_poisoned(void *start, size_t bytes);
[[gnu::weak]] void __asan_report_load_n(void *address, size_t bytes);
[[gnu::weak]] void __asan_report_store_n(void *address, size_t bytes);
}

namespace cucc::runtime {

inline bool hasAddressSanitizer() { return __asan_poison_memory_region; }

/// Asks AddressSanitizer to check now an access that another thread will make later, so that a
/// report shows the API call that requested the access.
inline void announceAccess(void *start, size_t bytes, bool writes) {
  if (void *first = hasAddressSanitizer() ? __asan_region_is_poisoned(start, bytes) : nullptr)
    (writes ? __asan_report_store_n : __asan_report_load_n)(first, bytes);
}

inline void setPoisoned(const void *start, size_t bytes, bool poisoned) {
  if (hasAddressSanitizer())
    (poisoned ? __asan_poison_memory_region : __asan_unpoison_memory_region)(start, bytes);
  static_cast<void>(poisoned ? VALGRIND_MAKE_MEM_NOACCESS(start, bytes)
                             : VALGRIND_MAKE_MEM_DEFINED(start, bytes));
}

} // namespace cucc::runtime
