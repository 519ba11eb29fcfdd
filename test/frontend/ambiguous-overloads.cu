// Of overloads that ISO C++ finds ambiguous, the one with the better worst conversion is called, as
// with g++ and nvcc. A tie that remains is an error.
// RUN: %cucc %s -o %t && %t | FileCheck %s
// RUN: not %cucc -DTIED -c %s -o %t.o 2>&1 \
// RUN:   | FileCheck %s --check-prefix=TIED --implicit-check-not=error:
#include <cstdio>

#define BOTH __host__ __device__

struct Wrapped {
  BOTH Wrapped(int) {}
};
BOTH int function(int, Wrapped) { return 1; }
BOTH int function(long, int) { return 2; }

struct Number {
  BOTH operator float() const { return 1; }
  BOTH int operator*(float) const { return 3; }
};
BOTH int operator*(float, Number) { return 4; }

struct Table {
  int chosen = 0;
  BOTH Table(int, Wrapped) : chosen(1) {}
  BOTH Table(long, int) : chosen(5) {}
  BOTH int at(long) { return 1; }
  BOTH int at(int) const { return 6; }
  BOTH int operator()(long) { return 1; }
  BOTH int operator()(int) const { return 7; }
  BOTH int operator[](unsigned) { return 1; }
  BOTH int operator[](int) const { return 8; }
  BOTH int own(int x) { return at(x); }
};

template <class T> BOTH int inTemplate(T x) { return Number() * x + function(x, x); }

BOTH void print(int x) {
  Table table(x, x);
  printf("%d %d %d %d %d %d %d %d %d\n", function(x, x), Number() * x, 2.0 * Number(), table.chosen,
         table.at(x), table(x), table[x], (&table)->own(x), inTemplate(x));
}

template <int N> __device__ int sum() { return N; }
template <int N, int... Rest> __device__ int sum() { return N + sum<Rest...>(); }
template <class... T> __device__ int arity() { return 0; }
template <class T> __device__ long arity() { return 1; }
namespace inner {
extern "C" __device__ int plainC();
}
extern "C" __device__ int plainC() { return 4; }
using namespace inner;

__global__ void show() {
  print(0);
  printf("%d %ld %d\n", sum<1, 2, 3>(), arity<int>(), plainC());
}

#ifdef TIED
int tied(int, long);
int tied(long, int);
// TIED: :[[@LINE+1]]:{{.*}} error: call to 'tied' is ambiguous
int result = tied(1, 1);
// TIED-COUNT-2: note: candidate function
#endif

// CHECK-COUNT-2: 2 3 4 5 6 7 8 6 5
// CHECK-NEXT: 6 1 4
int main() {
  print(0);
  show<<<1, 1>>>();
  cudaDeviceSynchronize();
}
