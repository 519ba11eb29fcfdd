// __PRETTY_FUNCTION__ reads as g++ writes it in host code, and as nvcc does in device code. The
// lines to check are the strings in nvcc 13's PTX for this file.
// RUN: g++ -x c++ -D__host__= -D__device__= %s -o %t.gcc && %t.gcc > %t.expected
// RUN: cucc %s -o %t && %t | diff - %t.expected
// RUN: %t device | FileCheck %s --match-full-lines --strict-whitespace
#include <array>
#include <cstdio>
#include <string_view>
#include <vector>

#define BOTH __host__ __device__
#define SHOW printf("%s\n", __PRETTY_FUNCTION__)

using Size = unsigned long;

namespace n {
struct S {};
enum E { a, b };
enum class C : char { x, y };
inline namespace v1 {
struct In {};
} // namespace v1

template <class T, int N = 3> struct A {
  using V = T;
  BOTH A() { SHOW; }
  BOTH ~A() { SHOW; }
  BOTH static void shared(const T &, int *) { SHOW; }
  template <class U> BOTH U member(U u, T) const & { return SHOW, u; }
  BOTH operator int() const { return SHOW, 0; }
  BOTH V aliased(V x) { return SHOW, x; }
};
template <class T> BOTH void inside(S) { SHOW; }
} // namespace n

struct Base {
  BOTH virtual void call() { SHOW; }
  BOTH void safe() noexcept { SHOW; }
};
template <class T> struct Partial;
template <class T> struct Partial<T *> {
  BOTH static void call() { SHOW; }
};

BOTH void plain(const char *, Size, n::S &, float (*)(int), unsigned short, n::S &&) { SHOW; }
template <class T> BOTH void type() { SHOW; }
template <class... T> BOTH void types() { (type<T>(), ...); }
template <class... T> BOTH void pack(T &&...) { SHOW; }
template <auto V> BOTH void value() { SHOW; }
template <int V, bool B, char C, unsigned U, n::E E> BOTH void values() { SHOW; }
template <template <class, int> class X> BOTH void pattern() { SHOW; }
template <class T> BOTH auto deduced(T x) { return SHOW, x; }
template <class T> BOTH typename T::V dependent(T *, Size, const T *const *) { return SHOW, 0; }
template <class T> BOTH const char *array(T (&)[3]) { return SHOW, nullptr; }
template <class> BOTH void unnamed() { SHOW; }
template <class T> BOTH void special(T) {}
template <> BOTH void special(int) { SHOW; }
template <class T> constexpr std::string_view typeName() { return __PRETTY_FUNCTION__; }

BOTH void showAll() {
  n::S s;
  plain(nullptr, 0, s, nullptr, 0, {});
  n::A<float> a;
  a.shared(1, nullptr);
  a.member(1L, 1);
  a.aliased(int(a));
  n::inside<n::S>(s);
  Base().call();
  Base().safe();
  Partial<int *>::call();
  struct Local {};
  auto lambda = [](int) { SHOW; };
  lambda(1);
  types<short, unsigned long long, unsigned __int128, Size, int *const, const volatile int **,
        int[3], int (&)[2], void(), int (*)(int, char *), int n::S::*, n::A<n::A<int>>, n::In,
        std::vector<int>, std::array<long, 2>, decltype(nullptr), Local, decltype(lambda)>();
  pack(1, s);
  value<3U>();
  value<-5L>();
  value<n::C::y>();
  value<n::C(7)>();
  values<1, true, 'c', 2, n::a>();
  pattern<n::A>();
  deduced(1);
  dependent<n::A<float>>(&a, 0, nullptr);
  int three[3];
  array(three);
  unnamed<int>();
  special(1);
}

#ifdef __CUDACC__
__global__ void kernel() { showAll(); }
#endif

int main(int count, char **) {
  if (count == 1) {
    showAll();
    return puts(typeName<long>().data()) < 0;
  }
#ifdef __CUDACC__
  kernel<<<1, 1>>>();
  return cudaDeviceSynchronize();
#endif
}

// clang-format off
// CHECK-DAG:void Base::call()
// CHECK-DAG:void Base::safe() noexcept
// CHECK-DAG:void plain(const char *, unsigned long, n::S &, float (*)(int), unsigned short, n::S &&)
// CHECK-DAG:void special(T) [with T = int]
// CHECK-DAG:lambda [](int)->auto::operator()(int)->auto
// CHECK-DAG:auto deduced(T) [with T = int]
// CHECK-DAG:n::A<T, N>::A() [with T = float; int N = 3]
// CHECK-DAG:n::A<T, N>::~A() [with T = float; int N = 3]
// CHECK-DAG:static void n::A<T, N>::shared(const T &, int *) [with T = float; int N = 3]
// CHECK-DAG:n::A<T, N>::operator int() const [with T = float; int N = 3]
// CHECK-DAG:T n::A<T, N>::aliased(T) [with T = float; int N = 3]
// CHECK-DAG:U n::A<T, N>::member(U, T) const & [with U = long; T = float; int N = 3]
// CHECK-DAG:void n::inside(n::S) [with T = n::S]
// CHECK-DAG:static void Partial<T *>::call() [with T = int]
// CHECK-DAG:void type() [with T = short]
// CHECK-DAG:void type() [with T = unsigned long long]
// CHECK-DAG:void type() [with T = unsigned __int128]
// CHECK-DAG:void type() [with T = unsigned long]
// CHECK-DAG:void type() [with T = int *const]
// CHECK-DAG:void type() [with T = const volatile int **]
// CHECK-DAG:void type() [with T = int [3]]
// CHECK-DAG:void type() [with T = int (&)[2]]
// CHECK-DAG:void type() [with T = void ()]
// CHECK-DAG:void type() [with T = int (*)(int, char *)]
// CHECK-DAG:void type() [with T = int n::S::*]
// CHECK-DAG:void type() [with T = n::A<n::A<int, 3>, 3>]
// CHECK-DAG:void type() [with T = n::v1::In]
// CHECK-DAG:void type() [with T = std::vector<int, std::allocator<int>>]
// CHECK-DAG:void type() [with T = std::array<long, 2UL>]
// CHECK-DAG:void type() [with T = std::nullptr_t]
// CHECK-DAG:void type() [with T = Local]
// CHECK-DAG:void type() [with T = lambda [](int)->void]
// CHECK-DAG:void pack(T &&...) [with T = int; T = n::S &]
// CHECK-DAG:void value() [with unsigned int V = 3U]
// CHECK-DAG:void value() [with long V = -5L]
// CHECK-DAG:void value() [with n::C V = n::C::y]
// CHECK-DAG:void value() [with n::C V = (n::C)7]
// CHECK-DAG:void values() [with int V = 1; __nv_bool B = true; char C = 'c'; unsigned int U = 2U; n::E E = n::a]
// CHECK-DAG:void pattern() [with X = n::A]
// CHECK-DAG:T::V dependent(T *, unsigned long, const T *const *) [with T = n::A<float, 3>]
// CHECK-DAG:const char *array(T (&)[3]) [with T = int]
// CHECK-DAG:void unnamed() [with <template-parameter-1-1> = int]
