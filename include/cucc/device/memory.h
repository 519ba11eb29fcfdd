// Address spaces, and loads and stores with cache hints.
#ifndef CUCC_DEVICE_MEMORY_H
#define CUCC_DEVICE_MEMORY_H

#include "../abi/objects.h"
#include "base.h"

CUCC_DEVICE size_t __cvta_generic_to_shared(const void *pointer) {
  return uintptr_t(pointer) - uintptr_t(__cucc_shared_arena());
}
CUCC_DEVICE void *__cvta_shared_to_generic(size_t address) {
  return __cucc_shared_arena() + address;
}
CUCC_DEVICE unsigned __isShared(const void *pointer) {
  return __cvta_generic_to_shared(pointer) < cucc::abi::kSharedArenaBytes;
}
CUCC_DEVICE unsigned __nvvm_get_smem_pointer(void *pointer) {
  return unsigned(__cvta_generic_to_shared(pointer));
}

// In the other state spaces, an address is the same as the generic address.
#define CUCC_FLAT_SPACE(space, Space)                                                              \
  CUCC_DEVICE size_t __cvta_generic_to_##space(const void *pointer) { return size_t(pointer); }    \
  CUCC_DEVICE void *__cvta_##space##_to_generic(size_t address) { return (void *)address; }        \
  CUCC_DEVICE unsigned __is##Space(const void *pointer) {                                          \
    return __cucc_address_space(pointer) == cucc::AddressSpace::Space;                             \
  }
CUCC_FLAT_SPACE(global, Global)
CUCC_FLAT_SPACE(local, Local)
CUCC_FLAT_SPACE(constant, Constant)
#undef CUCC_FLAT_SPACE

#ifdef CUCC_SOURCE_OUTPUT
__attribute__((error("the source output does not support __isGridConstant"))) unsigned
__isGridConstant(const void *pointer);
#else
// Taking the address of a __grid_constant__ parameter gives a pointer into the kernel's arguments.
// Any other parameter is first copied for each thread, so this test tells the two apart.
CUCC_DEVICE unsigned __isGridConstant(const void *pointer) { return __cucc_is_parameter(pointer); }
#endif

/// The property is only a cache hint, so it is ignored.
CUCC_DEVICE void *__nv_associate_access_property(const void *pointer, unsigned long long) {
  return const_cast<void *>(pointer);
}

namespace cucc {

/// Reads memory on every call, like a load that bypasses a GPU's L1 cache. Programs poll with such
/// loads.
template <class T> CUCC_DEVICE T loadUncached(const T *pointer) {
  using Word __attribute__((may_alias)) =
      typename UnsignedOfSize<lesser(alignof(T), size_t(8))>::Type;
  struct {
    Word word[sizeof(T) / sizeof(Word)];
  } copy;
  for (size_t i = 0; i < sizeof(T) / sizeof(Word); ++i)
    copy.word[i] = __atomic_load_n((const Word *)pointer + i, __ATOMIC_RELAXED);
  return bitCast<T>(copy);
}

} // namespace cucc

template <class T> CUCC_DEVICE T __ldg(const T *pointer) { return *pointer; }
template <class T> CUCC_DEVICE T __ldca(const T *pointer) { return *pointer; }
template <class T> CUCC_DEVICE T __ldcs(const T *pointer) { return *pointer; }
template <class T> CUCC_DEVICE T __ldlu(const T *pointer) { return *pointer; }
template <class T> CUCC_DEVICE T __ldcg(const T *pointer) { return cucc::loadUncached(pointer); }
template <class T> CUCC_DEVICE T __ldcv(const T *pointer) { return cucc::loadUncached(pointer); }

template <class T> CUCC_DEVICE void __stwb(T *to, cucc::NotDeduced<T> value) { *to = value; }
template <class T> CUCC_DEVICE void __stcg(T *to, cucc::NotDeduced<T> value) { *to = value; }
template <class T> CUCC_DEVICE void __stcs(T *to, cucc::NotDeduced<T> value) { *to = value; }
template <class T> CUCC_DEVICE void __stwt(T *to, cucc::NotDeduced<T> value) { *to = value; }

#endif
