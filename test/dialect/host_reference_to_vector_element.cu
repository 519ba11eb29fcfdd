// Host code binds a reference to an element of a GCC vector.
// RUN: %cucc %s -o %t
// RUN: %t | diff - %S/host_reference_to_vector_element.expected
#include <cstdio>

typedef int V __attribute__((vector_size(16)));

int main() {
  V v = {1, 2, 3, 4};
  int &second = v[1];
  printf("%d\n", second);
}
