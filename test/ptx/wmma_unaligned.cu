// mma.h loads and stores a matrix of 8-bit or 16-bit elements that is aligned only to an element.
// A is all ones and column n of B is all n, so column n of the product is 16 n.
// RUN: %cucc %s -o %t && %on-each-engine %t | FileCheck %s
#include "case.h"

#include <mma.h>

using namespace nvcuda::wmma;

template <class T, class Sum> __global__ void product(T *a, T *b, Sum *d) {
  for (int i = threadIdx.x; i < 256; i += 32) {
    a[i] = T(1);
    b[i] = T(i >> 4);
  }
  fragment<matrix_a, 16, 16, 16, T, row_major> left;
  fragment<matrix_b, 16, 16, 16, T, col_major> right;
  fragment<accumulator, 16, 16, 16, Sum> sums;
  fill_fragment(sums, Sum(0));
  load_matrix_sync(left, a, 16);
  load_matrix_sync(right, b, 16);
  mma_sync(sums, left, right, sums);
  store_matrix_sync(d, sums, 16, mem_row_major);
}

template <class T, class Sum> static void run(const char *label) {
  Buffer<T> a(257), b(257);
  Buffer<Sum> d(257);
  product<<<1, 32>>>(a.p + 1, b.p + 1, d.p + 1);
  const std::vector<Sum> sums = d.get();
  printf("%s: %d %d\n", label, int(sums[2]), int(sums[256]));
}

int main() {
  // CHECK: half: 16 240
  run<half, half>("half");
  // CHECK: int8: 16 240
  run<signed char, int>("int8");
}
