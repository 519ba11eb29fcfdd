// Names are found where nvcc finds them. Each value is the one in nvcc's PTX for the same line.
// RUN: %cucc %s -o %t && %t | FileCheck %s
#include <cstdio>

namespace lib {
struct Value {
  __device__ operator int() const { return 1; }
};
enum class Flag { set };
__device__ int weigh(Value) { return 1; }
__global__ void launched(Value) { printf("launched\n"); }
template <int N> __global__ void launchedWith(Value) { printf("launched %d\n", N); }
} // namespace lib
template <int N> __global__ void launchedWith();

template <class T> __device__ int add(T x) { return x + x; }
template <class T> __device__ int negate(T x) { return -x; }
template <class T> __device__ int update(T x) { return x += 2; }
template <class T> __device__ int join(T x) { return x | x; }
template <class... T> __device__ int fold(T... x) { return (x + ...); }
__device__ int operator+(lib::Value, lib::Value) { return 2; }
__device__ int operator-(lib::Value) { return 3; }
__device__ int operator+=(lib::Value &, int) { return 4; }
__device__ int operator|(lib::Flag, lib::Flag) { return 5; }

// A function, unlike an operator, is bound where the template is defined.
__device__ int pick(long) { return 1; }
template <class T> __device__ int picks(T x) { return pick(x); }
__device__ int pick(int) { return 2; }

template <class T> struct Base {
  __device__ int weigh(T) const { return 6; }
  __device__ int twice(int x) const { return 2 * x; }
  __device__ int pick(int) const { return 7; }
};
template <class T, int N> struct Derived : Base<T> {
  __device__ int beforeArguments(T x) const { return weigh(x); }
  __device__ int ofConstant() const { return twice(N); }
  __device__ int inLambda(T x) const {
    return [&] { return weigh(x); }();
  }
  __device__ int afterGlobal(T x) const { return pick(x); }
};

const int count = 3;
__host__ __device__ int defaulted(int count = count) { return count; }

// A conversion that only nvcc has does not beat an overload in a pointer's namespace.
__device__ int takesZero(lib::Value *, void *) { return 1; }
__device__ int takesRows(const lib::Value **) { return 1; }
namespace lib {
__device__ int takesZero(Value *, int) { return 2; }
__device__ int takesRows(Value **) { return 2; }
} // namespace lib

__global__ void show() {
  lib::Value v;
  // CHECK: 2 3 4 5 2 1
  printf("%d %d %d %d %d %d\n", add(v), negate(v), update(v), join(lib::Flag::set), fold(v, v),
         picks(0));
  Derived<lib::Value, 4> derived;
  // CHECK-NEXT: 6 8 6 2 3
  printf("%d %d %d %d %d\n", derived.beforeArguments(v), derived.ofConstant(), derived.inLambda(v),
         derived.afterGlobal(v), defaulted());
  lib::Value *pointer = &v;
  // CHECK-NEXT: 2 2
  printf("%d %d\n", takesZero(pointer, (int)0), takesRows(&pointer));
}

int main() {
  show<<<1, 1>>>();
  // CHECK-NEXT: launched
  (void)0, launched<<<1, 1>>>(lib::Value());
  // CHECK-NEXT: launched 2
  launchedWith<2><<<1, 1>>>(lib::Value());
  cudaDeviceSynchronize();
}
