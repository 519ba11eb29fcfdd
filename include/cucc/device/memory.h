// Address spaces, and loads and stores with cache hints.
#ifndef CUCC_DEVICE_MEMORY_H
#define CUCC_DEVICE_MEMORY_H

#include "../abi/objects.h"
#include "../api/vector_types.h"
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
  CUCC_DEVICE unsigned __is##Space(const void *pointer) {                                          \
    return __cucc_address_space(pointer) == cucc::AddressSpace::Space;                             \
  }
CUCC_FLAT_SPACE(global, Global)
CUCC_FLAT_SPACE(local, Local)
CUCC_FLAT_SPACE(constant, Constant)
#undef CUCC_FLAT_SPACE

CUCC_DEVICE void *__cvta_global_to_generic(size_t address) { return (void *)address; }
CUCC_DEVICE void *__cvta_constant_to_generic(size_t address) { return (void *)address; }
/// A program may keep a local address in 32 bits. The rest are those of any nearby local variable.
CUCC_DEVICE void *__cvta_local_to_generic(size_t address) {
  char neighbour;
  const size_t near = size_t(&neighbour);
  return (void *)(address >> 32 ? address : near + int(unsigned(address - near)));
}
CUCC_DEVICE size_t __cvta_generic_to_grid_constant(const void *pointer) { return size_t(pointer); }
CUCC_DEVICE void *__cvta_grid_constant_to_generic(size_t address) { return (void *)address; }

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
  T copy;
  for (size_t i = 0; i < sizeof(T) / sizeof(Word); ++i)
    ((Word *)&copy)[i] = __atomic_load_n((const Word *)pointer + i, __ATOMIC_RELAXED);
  return copy;
}

} // namespace cucc

// Programs add templates for other types, so each type has overloads of its own. Those that call
// loadUncached are templates only so that it is not instantiated unless they are used.
#define CUCC_CACHE_HINTS(T)                                                                        \
  CUCC_DEVICE T __ldg(const T *from) { return *from; }                                             \
  CUCC_DEVICE T __ldca(const T *from) { return *from; }                                            \
  CUCC_DEVICE T __ldcs(const T *from) { return *from; }                                            \
  CUCC_DEVICE T __ldlu(const T *from) { return *from; }                                            \
  template <class = void> CUCC_DEVICE T __ldcg(const T *from) { return cucc::loadUncached(from); } \
  template <class = void> CUCC_DEVICE T __ldcv(const T *from) { return cucc::loadUncached(from); } \
  CUCC_DEVICE void __stwb(T *to, T value) { *to = value; }                                         \
  CUCC_DEVICE void __stcg(T *to, T value) { *to = value; }                                         \
  CUCC_DEVICE void __stcs(T *to, T value) { *to = value; }                                         \
  CUCC_DEVICE void __stwt(T *to, T value) { *to = value; }
#define CUCC_HINTS_UP_TO_2(T, stem) CUCC_CACHE_HINTS(T) CUCC_CACHE_HINTS(stem##2)
#define CUCC_HINTS_UP_TO_4(T, stem) CUCC_HINTS_UP_TO_2(T, stem) CUCC_CACHE_HINTS(stem##4)
CUCC_CACHE_HINTS(char)
CUCC_CACHE_HINTS(long)
CUCC_CACHE_HINTS(unsigned long)
CUCC_HINTS_UP_TO_4(signed char, char)
CUCC_HINTS_UP_TO_4(unsigned char, uchar)
CUCC_HINTS_UP_TO_4(short, short)
CUCC_HINTS_UP_TO_4(unsigned short, ushort)
CUCC_HINTS_UP_TO_4(int, int)
CUCC_HINTS_UP_TO_4(unsigned, uint)
CUCC_HINTS_UP_TO_4(float, float)
CUCC_HINTS_UP_TO_2(long long, longlong)
CUCC_HINTS_UP_TO_2(unsigned long long, ulonglong)
CUCC_HINTS_UP_TO_2(double, double)
#undef CUCC_HINTS_UP_TO_4
#undef CUCC_HINTS_UP_TO_2

#endif
