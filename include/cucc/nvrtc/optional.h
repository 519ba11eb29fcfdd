// The part of NVRTC's prelude that depends on the program's options or on CCCL. It follows -D.
#ifndef CUCC_NVRTC_OPTIONAL_H
#define CUCC_NVRTC_OPTIONAL_H

#pragma clang system_header

// Code for a standard before C++14 compiles as C++14, which our headers need.
#ifdef CUCC_CPLUSPLUS
#undef __cplusplus
#define __cplusplus CUCC_CPLUSPLUS
#endif

#if __has_include(<nv/target>)
#include <nv/target>
#endif

#ifdef NDEBUG
#define assert(...) (static_cast<void>(0))
#else
#define assert(...)                                                                                \
  ((__VA_ARGS__) ? static_cast<void>(0)                                                            \
                 : __assertfail(#__VA_ARGS__, __FILE__, __LINE__, __PRETTY_FUNCTION__, 1))
#endif

namespace std {

#ifdef __NV_BUILTIN_MOVE_FORWARD
template <class T> __device__ constexpr __remove_reference_t(T) &&move(T &&__value) noexcept {
  return static_cast<__remove_reference_t(T) &&>(__value);
}
template <class T> __device__ constexpr T &&forward(__remove_reference_t(T) &__value) noexcept {
  return static_cast<T &&>(__value);
}
template <class T> __device__ constexpr T &&forward(__remove_reference_t(T) &&__value) noexcept {
  return static_cast<T &&>(__value);
}
#endif

#ifdef __NV_BUILTIN_INITIALIZER_LIST
template <class T> class initializer_list {
public:
  using value_type = T;
  using reference = const T &;
  using const_reference = const T &;
  using size_type = size_t;
  using iterator = const T *;
  using const_iterator = const T *;

  __device__ constexpr initializer_list() noexcept : __first(nullptr), __count(0) {}
  __device__ constexpr size_t size() const noexcept { return __count; }
  __device__ constexpr const T *begin() const noexcept { return __first; }
  __device__ constexpr const T *end() const noexcept { return __first + __count; }

private:
  const T *__first;
  size_t __count;
};
#endif

} // namespace std

#endif
