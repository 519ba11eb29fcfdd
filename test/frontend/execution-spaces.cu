// Execution spaces that a declaration does not spell: friends of templates, inherited
// constructors, defaulted comparisons, and members that are defined out of line.
// RUN: %cucc -std=c++20 %s -o %t && %t | FileCheck %s
// CHECK: out: 5 6 7 1 0
#include "case.h"

template <class T> class Secret;
template <class T> __host__ __device__ T declaredBefore(Secret<T> secret) { return secret.value; }

struct Base {
  __device__ explicit Base(int value) : value(value) {}
  int value;
};

template <class T> class Secret : Base {
public:
  using Base::Base;
  template <class U> __device__ U plus(U) const;

  template <class U> friend U declaredBefore(Secret<U>);
  friend int declaredAfter(Secret<int>);
};

template <class T> template <class U> U Secret<T>::plus(U x) const { return value + x + __popc(0); }
__device__ int declaredAfter(Secret<int> secret) { return secret.value + 1; }

struct Point {
  int x;
  bool operator==(const Point &) const = default;
};

__global__ void kernel(int *out, Point point) {
  Secret<int> secret(5);
  out[0] = declaredBefore(secret);
  out[1] = declaredAfter(secret);
  out[2] = secret.plus(2);
  out[3] = point == Point{1};
  out[4] = point != Point{1};
}

int main() {
  Buffer<int> out(5);
  kernel<<<1, 1>>>(out.p, {1});
  show("out", out.get());
}
