// What nvcc accepts in host code because g++ does.
// RUN: %cucc %s -o %t && %t | FileCheck %s
// RUN: %cucc --via-source %s -o %t && %t | FileCheck %s
// RUN: not %cucc -c -DAFTER_POP %s -o %t.o 2>&1 | FileCheck %s --check-prefix=POPPED
#include <cpuid.h>
#include <stdatomic.h>
#include <string>

#pragma GCC push_options
#pragma GCC target("sse4.2,abm", "avx2")
#pragma GCC target "fma"
#include <immintrin.h>
#include <vector>

__m256 squarePlus(__m256 x);
template <class T> T viaVectors(T x) {
  auto square = [](T y) { return _mm256_cvtss_f32(squarePlus(_mm256_set1_ps(y))); };
  return std::vector<T>{square(x)}[0];
}
__m256 squarePlus(__m256 x) { return _mm256_fmadd_ps(x, x, x); }
#pragma GCC pop_options

#ifdef AFTER_POP
// POPPED: requires target feature 'avx'
float plain() { return _mm256_cvtss_f32(_mm256_set1_ps(1)); }
#endif

int alive;
struct Counted {
  Counted(int value = 7) : value(value) { ++alive; }
  Counted(const Counted &) = delete;
  ~Counted() { --alive; }
  int value;
};

template <class T> T firstAndLast(int count, T first) {
  T cells[count] = {first};
  return cells[0] + cells[count - 1];
}

int main(int count, char **) {
  // CHECK: 12
  printf("%g\n", viaVectors(3.0f));
  count += 2;
  {
    Counted some[count] = {{1}, {2}}, grid[count][count]{};
    // CHECK: 2 7 7 12
    printf("%d %d %d %d\n", some[1].value, some[2].value, grid[2][2].value, alive);
  }
  // CHECK: 0 5 [text]
  printf("%d %d [%s]\n", alive, firstAndLast(count, 5),
         firstAndLast<std::string>(count, "text").c_str());
}
