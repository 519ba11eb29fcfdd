// The atomic functions. All scopes are treated as the system scope, which is the strongest.
#ifndef CUCC_DEVICE_ATOMICS_H
#define CUCC_DEVICE_ATOMICS_H

#include "memory.h"

namespace cucc {
namespace atomic {

// exchange and compareAndSwap are sequentially consistent, because programs build locks from them
// without fences, and that works on a GPU.
template <class T> CUCC_DEVICE T exchange(T *address, T value) {
  T old;
  __atomic_exchange(address, &value, &old, __ATOMIC_SEQ_CST);
  return old;
}
template <class T> CUCC_DEVICE T compareAndSwap(T *address, T expected, T value) {
  __atomic_compare_exchange(address, &expected, &value, false, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST);
  return expected;
}

/// Replaces the value with `change(value)`, for operations that the compiler has no builtin for.
template <class T, class Change> CUCC_DEVICE T update(T *address, Change change) {
  T old, changed;
  __atomic_load(address, &old, __ATOMIC_RELAXED);
  do
    changed = change(old);
  while (!__atomic_compare_exchange(address, &old, &changed, false, __ATOMIC_RELAXED,
                                    __ATOMIC_RELAXED));
  return old;
}

#define CUCC_FETCH(name, operation)                                                                \
  template <class T> CUCC_DEVICE T name(T *address, T value) {                                     \
    return __atomic_fetch_##operation(address, value, __ATOMIC_RELAXED);                           \
  }
CUCC_FETCH(add, add)
CUCC_FETCH(subtract, sub)
CUCC_FETCH(bitAnd, and)
CUCC_FETCH(bitOr, or)
CUCC_FETCH(bitXor, xor)

#ifdef __CUDACC__
CUCC_FETCH(addFloat, add)
CUCC_FETCH(minimum, min)
CUCC_FETCH(maximum, max)
CUCC_DEVICE unsigned increment(unsigned *address, unsigned limit) {
  return __nvvm_atom_inc_gen_ui(address, limit);
}
CUCC_DEVICE unsigned decrement(unsigned *address, unsigned limit) {
  return __nvvm_atom_dec_gen_ui(address, limit);
}
#else
template <class T> inline T addFloat(T *address, T value) {
  return update(address, [=](T old) { return old + value; });
}
template <class T> inline T minimum(T *address, T value) {
  return update(address, [=](T old) { return lesser(old, value); });
}
template <class T> inline T maximum(T *address, T value) {
  return update(address, [=](T old) { return greater(old, value); });
}
inline unsigned increment(unsigned *address, unsigned limit) {
  return update(address, [=](unsigned old) { return old >= limit ? 0 : old + 1; });
}
inline unsigned decrement(unsigned *address, unsigned limit) {
  return update(address, [=](unsigned old) { return old == 0 || old > limit ? limit : old - 1; });
}
#endif
#undef CUCC_FETCH

CUCC_DEVICE double add(double *address, double value) { return addFloat(address, value); }

/// Adds floats as a GPU does: in global memory, denormal operands and results are flushed to zero.
CUCC_DEVICE float add(float *address, float value) {
  // Flushing can change the sum only if `value` is below 2^-101.
  uint32_t magnitude = bitsOf(value) & 0x7fffffff;
  if (__builtin_expect(magnitude > 26u << 23 || __isShared(address), 1))
    return addFloat(address, value);
  // Adding zero is common, and flushing affects it only if memory holds a denormal. The code tests
  // for zero and denormals together, because a test for exactly zero would stop cucc from
  // implementing -ftz with the CPU's flush-to-zero mode.
  bool isNormal = magnitude >= 1u << 23;
  value = flushDenormal(value);
  if (!isNormal && (bitsOf(loadUncached(address)) & 0x7fffffff) - 1 >= 0x7fffff)
    return addFloat(address, value);
  // Add, and then replace the sum with the flushed one unless another thread has changed it.
  float old = addFloat(address, value);
  float stored = isNormal ? old + value : old, flushed = flushDenormal(flushDenormal(old) + value);
  __atomic_compare_exchange(address, &stored, &flushed, false, __ATOMIC_RELAXED, __ATOMIC_RELAXED);
  return old;
}

} // namespace atomic
} // namespace cucc

// Each function also has the name of nvcc's builtin, such as __iAtomicAdd, where `t` is `i`.
#define CUCC_ATOMIC(T, t, name, operation)                                                         \
  CUCC_DEVICE T atomic##name(T *address, T value) {                                                \
    return cucc::atomic::operation(address, value);                                                \
  }                                                                                                \
  CUCC_DEVICE T __##t##Atomic##name(T *address, T value) { return atomic##name(address, value); }
#define CUCC_ATOMIC_CAS(T, t, name)                                                                \
  CUCC_DEVICE T atomic##name(T *address, T expected, T value) {                                    \
    return cucc::atomic::compareAndSwap(address, expected, value);                                 \
  }                                                                                                \
  CUCC_DEVICE T __##t##Atomic##name(T *address, T expected, T value) {                             \
    return atomic##name(address, expected, value);                                                 \
  }
#define CUCC_ORDERED_AND_BITWISE_ATOMICS(T, ordered, bitwise, scope)                               \
  CUCC_ATOMIC(T, ordered, Min##scope, minimum)                                                     \
  CUCC_ATOMIC(T, ordered, Max##scope, maximum)                                                     \
  CUCC_ATOMIC(T, bitwise, And##scope, bitAnd)                                                      \
  CUCC_ATOMIC(T, bitwise, Or##scope, bitOr)                                                        \
  CUCC_ATOMIC(T, bitwise, Xor##scope, bitXor)
#define CUCC_INTEGER_ATOMICS(T, t, scope)                                                          \
  CUCC_ORDERED_AND_BITWISE_ATOMICS(T, t, t, scope)                                                 \
  CUCC_ATOMIC(T, t, Add##scope, add)                                                               \
  CUCC_ATOMIC(T, t, Exch##scope, exchange)                                                         \
  CUCC_ATOMIC_CAS(T, t, CAS##scope)
#define CUCC_ATOMICS(scope)                                                                        \
  CUCC_INTEGER_ATOMICS(int, i, scope)                                                              \
  CUCC_INTEGER_ATOMICS(unsigned, u, scope)                                                         \
  CUCC_INTEGER_ATOMICS(unsigned long long, ull, scope)                                             \
  CUCC_ORDERED_AND_BITWISE_ATOMICS(long long, ill, ll, scope)                                      \
  CUCC_ATOMIC(int, i, Sub##scope, subtract)                                                        \
  CUCC_ATOMIC(unsigned, u, Sub##scope, subtract)                                                   \
  CUCC_ATOMIC(unsigned, u, Inc##scope, increment)                                                  \
  CUCC_ATOMIC(unsigned, u, Dec##scope, decrement)                                                  \
  CUCC_ATOMIC(float, f, Add##scope, add)                                                           \
  CUCC_ATOMIC(float, f, Exch##scope, exchange)
CUCC_ATOMICS()
CUCC_ATOMICS(_block)
CUCC_ATOMICS(_system)
#if CUCC_HAS_ARCHITECTURE(600)
CUCC_ATOMIC(double, d, Add, add)
CUCC_ATOMIC(double, d, Add_block, add)
CUCC_ATOMIC(double, d, Add_system, add)
#endif
#if CUCC_HAS_ARCHITECTURE(700)
CUCC_ATOMIC_CAS(unsigned short, us, CAS)
#endif
#undef CUCC_ATOMICS
#undef CUCC_INTEGER_ATOMICS
#undef CUCC_ORDERED_AND_BITWISE_ATOMICS
#undef CUCC_ATOMIC_CAS
#undef CUCC_ATOMIC

// nvcc's builtins, which take a memory order and a scope.
enum {
  __NV_ATOMIC_RELAXED = __ATOMIC_RELAXED,
  __NV_ATOMIC_CONSUME = __ATOMIC_CONSUME,
  __NV_ATOMIC_ACQUIRE = __ATOMIC_ACQUIRE,
  __NV_ATOMIC_RELEASE = __ATOMIC_RELEASE,
  __NV_ATOMIC_ACQ_REL = __ATOMIC_ACQ_REL,
  __NV_ATOMIC_SEQ_CST = __ATOMIC_SEQ_CST
};
enum {
  __NV_THREAD_SCOPE_THREAD,
  __NV_THREAD_SCOPE_BLOCK,
  __NV_THREAD_SCOPE_CLUSTER,
  __NV_THREAD_SCOPE_DEVICE,
  __NV_THREAD_SCOPE_SYSTEM
};

CUCC_DEVICE void __nv_atomic_thread_fence(int order, int = 0) { __atomic_thread_fence(order); }

#define CUCC_NV_ATOMIC(name, operation, operand)                                                   \
  template <class T>                                                                               \
  CUCC_DEVICE T __nv_atomic_fetch_##name(T *address, cucc::NotDeduced<T> value, int order,         \
                                         int = 0) {                                                \
    __atomic_thread_fence(order);                                                                  \
    T old = cucc::atomic::operation(address, T(operand));                                          \
    __atomic_thread_fence(order);                                                                  \
    return old;                                                                                    \
  }                                                                                                \
  template <class T>                                                                               \
  CUCC_DEVICE void __nv_atomic_##name(T *address, cucc::NotDeduced<T> value, int order, int = 0) { \
    __nv_atomic_fetch_##name(address, value, order);                                               \
  }
CUCC_NV_ATOMIC(add, add, value)
CUCC_NV_ATOMIC(sub, add, 0 - value)
CUCC_NV_ATOMIC(and, bitAnd, value)
CUCC_NV_ATOMIC(or, bitOr, value)
CUCC_NV_ATOMIC(xor, bitXor, value)
CUCC_NV_ATOMIC(min, minimum, value)
CUCC_NV_ATOMIC(max, maximum, value)
#undef CUCC_NV_ATOMIC

template <class T>
CUCC_DEVICE void __nv_atomic_load(const T *address, T *result, int order, int = 0) {
  __atomic_load(address, result, order);
}
template <class T> CUCC_DEVICE T __nv_atomic_load_n(const T *address, int order, int = 0) {
  return __atomic_load_n(address, order);
}
template <class T> CUCC_DEVICE void __nv_atomic_store(T *address, T *value, int order, int = 0) {
  __atomic_store(address, value, order);
}
template <class T>
CUCC_DEVICE void __nv_atomic_store_n(T *address, cucc::NotDeduced<T> value, int order, int = 0) {
  __atomic_store_n(address, value, order);
}
template <class T>
CUCC_DEVICE void __nv_atomic_exchange(T *address, T *value, T *old, int, int = 0) {
  *old = cucc::atomic::exchange(address, *value);
}
template <class T>
CUCC_DEVICE T __nv_atomic_exchange_n(T *address, cucc::NotDeduced<T> value, int, int = 0) {
  return cucc::atomic::exchange(address, value);
}
template <class T>
CUCC_DEVICE bool __nv_atomic_compare_exchange(T *address, T *expected, T *value, bool, int, int,
                                              int = 0) {
  return __atomic_compare_exchange(address, expected, value, false, __ATOMIC_SEQ_CST,
                                   __ATOMIC_SEQ_CST);
}
template <class T>
CUCC_DEVICE bool __nv_atomic_compare_exchange_n(T *address, T *expected, cucc::NotDeduced<T> value,
                                                bool weak, int success, int failure, int = 0) {
  return __nv_atomic_compare_exchange(address, expected, &value, weak, success, failure);
}

#endif
