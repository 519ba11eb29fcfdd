// Host code that g++ accepts and Clang does not, some of it only with -fpermissive.
// RUN: %cucc -Xcompiler -fpermissive,-fopenmp,-funsigned-char %s -o %t
// RUN: %t | FileCheck %s --match-full-lines
#include <cstdio>
#include <string>
#include <utility>

// clang-format off
template <class T> struct Registry {
  static Registry &instance() { static Registry only; return only; }
  template <int N> int get() { return N; }
  int first() { return instance().get<1>(); }
};

template <class T> struct Base { int twice(T x) { return 2 * x; } };
template <class T> struct Derived : Base<T> { int four() { return twice(T(2)); } };

struct Qualified { int Qualified::three() { return 3; } };
enum { HighBits = -1 << 4 };

struct Copied {
  __host__ __device__ Copied() {}
  __host__ __device__ Copied(const Copied &) { printf("copied\n"); }
};
__host__ __device__ int ignore(int count, ...) { return count; }

struct Extent { int rows, columns; };

// The host's flag does not make the device's char unsigned.
__global__ void kernel(int byte) {
  Copied object;
  printf("%d %d\n", (char)byte, ignore(2, object));
}

int main(unsigned argc, char *argv) {
  alignas(4) int word;
  void *address = ignore;
  // CHECK: 1 0 1
  printf("%u %d %d\n", argc, (int)&word & 3, address != nullptr);
  // CHECK-NEXT: 1 4 3 -16
  printf("%d %d %d %d\n", Registry<int>().first(), Derived<int>().four(), Qualified().three(),
         HighBits);
  Copied object;
  // CHECK-NEXT: copied
  // CHECK-NEXT: 200 1
  printf("%d %d\n", (char)200, ignore(1, object, std::string(40, 'x')));

  auto [low, high] = std::pair(1, 2);
  auto [rows, columns] = Extent{10, 20};
  int sum = 0;
#pragma omp parallel for reduction(+ : sum) num_threads(2)
  for (int i = 0; i < rows; ++i)
    sum += low + high * columns;
#pragma omp parallel num_threads(2)
#pragma omp single
  low = rows = 9;
  // CHECK-NEXT: 410 9 9
  printf("%d %d %d\n", sum, low, rows);

  // CHECK: -56 2
  kernel<<<1, 1>>>(200);
  cudaDeviceSynchronize();
}
