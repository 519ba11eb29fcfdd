// `template` and `typename` may be missing or needless where nvcc allows that, and comparisons and
// template arguments that resemble such code keep their meaning.
// RUN: %cucc %s -o %t && %t | FileCheck %s
#include <cstdio>

// clang-format off
template <class T> __device__ int declaredLater(T object) { return object.product<2, 3>(1); }

struct Family {
  using Small = char;
  static constexpr int rows = 2, columns = 5;
  template <int N> struct Cell { using Index = short; int value = N; };
  template <class> struct Wrapper { int value = 4; };
  template <int A, int B> __device__ int product(int x) const { return A * B * x; }
  template <int N> __device__ int shared(int) const { return N; }
  __device__ int plain() const { return 7; }
  static __device__ int fixed() { return 8; }
};
struct Other { int shared; };

template <template <class> class W> struct Holder { W<int> held; };
template <class T> __device__ int sizeOf() { return sizeof(T); }
template <int A, int B> __device__ int area(int x) { return A * B * x; }
template <int A> __device__ int scaled(int x) { return A * x; }
__device__ int both(bool a, bool b) { return 10 * a + b; }

template <class T> struct Heir : T {
  using T::Small;
  using T::template product;
  static constexpr int next = Heir::later + 1;
  static constexpr int later = 4;
  template <class U> __device__ operator U() const { return 9; }
};

template <class T, class Point> __global__ void show(T object, Point p, int big) {
  // CHECK: 6 5 2 4 7 8
  printf("%d %d %d %d %d %d\n", declaredLater(object), object.shared<2 + 3>(1),
         (int)sizeof(typename T::Cell<1>::Index), Holder<T::Wrapper>().held.value,
         object.template plain(), T::template fixed());
  const int cell = T::template Cell<3>().value;
  // CHECK-NEXT: 44 1 1 3
  printf("%d %d %d %d\n", (T::Small)(big), (int)sizeof(T::Small), sizeOf<T::Small>(), cell);
  // CHECK-NEXT: 10 2 10 1
  printf("%d %d %d %d\n", area<T::rows, T::columns>(1), scaled<T::rows>(1),
         both(p.x<big, p.y>(big)), p.x<big & p.y>(1));
  Heir<Family> heir;
  // CHECK-NEXT: 1 6 5 9
  printf("%d %d %d %d\n", (int)sizeof(Heir<Family>::Small), heir.product<2, 3>(1), heir.next,
         heir.template operator int());
}

int main() {
  show<<<1, 1>>>(Family(), make_int2(1, 2), 300);
  cudaDeviceSynchronize();
}
