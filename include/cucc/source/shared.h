// __shared__ variables in the source output. C++ cannot list the variables that a kernel reaches,
// so a kernel gives each one a place in the block's arena when it first asks for it:
//
//   0                 the running kernel's SharedLayout *
//   dynamic offset    extern __shared__
//   kStaticOffset     the other variables, with red zones for AddressSanitizer
#ifndef CUCC_SOURCE_SHARED_H
#define CUCC_SOURCE_SHARED_H

#include "threads.h"

extern "C" {
__attribute__((weak)) void __asan_poison_memory_region(const volatile void *start, size_t bytes);
__attribute__((weak)) void __asan_unpoison_memory_region(const volatile void *start, size_t bytes);
}

namespace cucc::source {

constexpr uint32_t kStaticOffset = 256 * 1024;
constexpr uint32_t kRedZoneBytes = 128;

struct SharedLayout {
  uint32_t end = kStaticOffset;
};

/// The offset of a variable in one kernel's layout. Each variable has a list of placements, which
/// only grows.
struct Placement {
  const SharedLayout *layout;
  uint32_t offset;
  Placement *next;
};

/// Makes the running block place its variables in `layout`, which must never be freed.
inline void setSharedLayout(SharedLayout &layout) {
  *reinterpret_cast<SharedLayout **>(__cucc_thread->block->shared) = &layout;
}

inline void beginSharedMemory(SharedLayout &layout) {
  setSharedLayout(layout);
  const abi::Block &block = *__cucc_thread->block;
  if (__asan_poison_memory_region && __cucc_thread->rank == 0) {
    __asan_poison_memory_region(block.dynamicShared,
                                block.shared + abi::kLinkedSharedOffset - block.dynamicShared);
    __asan_unpoison_memory_region(block.dynamicShared, block.dynamicSharedBytes);
  }
}

inline const Placement *findPlacement(Placement *const &list, const SharedLayout *layout) {
  const Placement *placement = __atomic_load_n(&list, __ATOMIC_ACQUIRE);
  while (placement && placement->layout != layout)
    placement = placement->next;
  return placement;
}

/// Adds a placement for `layout` to `list`, unless another worker has just done so.
__attribute__((noinline)) inline const Placement *place(Placement *&list, SharedLayout &layout,
                                                        size_t bytes, size_t alignment) {
  static bool locked;
  while (__atomic_test_and_set(&locked, __ATOMIC_ACQUIRE)) {
  }
  if (!findPlacement(list, &layout)) {
    alignment = alignment < 16 ? 16 : alignment;
    uint32_t offset = (layout.end + kRedZoneBytes + alignment - 1) / alignment * alignment;
    layout.end = offset + bytes;
    __atomic_store_n(&list, new Placement{&layout, offset, list}, __ATOMIC_RELEASE);
  }
  __atomic_clear(&locked, __ATOMIC_RELEASE);
  const Placement *placement = findPlacement(list, &layout);
  if (placement->offset + bytes > abi::kLinkedSharedOffset)
    __cucc_assert_fail("the kernel's __shared__ variables fit in a block", __FILE__, __LINE__, "");
  return placement;
}

/// This block's instance of the variable whose placements are `list`.
template <class Variable> Variable &blockStorage(Placement *&list, size_t alignment = 1) {
  char *arena = __cucc_shared_arena();
  SharedLayout *layout = *reinterpret_cast<SharedLayout **>(arena);
  const Placement *placement = findPlacement(list, layout);
  if (!placement)
    placement = place(list, *layout, sizeof(Variable),
                      alignment < alignof(Variable) ? alignof(Variable) : alignment);
  if (__asan_unpoison_memory_region)
    __asan_unpoison_memory_region(arena + placement->offset, sizeof(Variable));
  return *reinterpret_cast<Variable *>(arena + placement->offset);
}

template <auto Declared> inline Placement *placementsOf;

template <class Variable> Variable &dynamicStorage() {
  return *reinterpret_cast<Variable *>(__cucc_thread->block->dynamicShared);
}

} // namespace cucc::source

/// Initialises a reference that stands for a __shared__ variable. Takes its name and alignment.
#define CUCC_BLOCK_STORAGE(...) CUCC_BLOCK_STORAGE_(__VA_ARGS__, 1, )
#define CUCC_BLOCK_STORAGE_(name, alignment, ...)                                                  \
  ::cucc::source::blockStorage<::std::remove_reference_t<decltype(name)>>(                         \
      []() -> auto & {                                                                             \
        static ::cucc::source::Placement *placements;                                              \
        return placements;                                                                         \
      }(),                                                                                         \
      alignment)

/// Stands for a use of a __shared__ variable whose declaration has been left as a placeholder.
#define CUCC_IN_BLOCK(...)                                                                         \
  (::cucc::source::blockStorage<decltype(__VA_ARGS__)>(::cucc::source::placementsOf<&__VA_ARGS__>, \
                                                       __alignof__(__VA_ARGS__)))

/// Replaces CUCC_BLOCK_STORAGE and CUCC_IN_BLOCK for an extern __shared__ variable.
#define CUCC_DYNAMIC_STORAGE(...)                                                                  \
  (::cucc::source::dynamicStorage<::std::remove_reference_t<decltype(__VA_ARGS__)>>())

#define CUCC_SHARED_VARIABLE(Type, name)                                                           \
  ::std::add_lvalue_reference_t<Type> name = CUCC_BLOCK_STORAGE(name)

#endif
