// Host code points to a row of a two-dimensional variable-length array.
// RUN: %cucc %s -o %t
// RUN: %t | diff - %S/host_pointer_to_variable_length_row.expected
#include <cstdio>

int main() {
  volatile int two = 2;
  int n = two, m = two + 1;
  int grid[n][m];
  int (*row)[m] = grid;
  row[1][2] = 6;
  printf("%d\n", grid[1][2]);
}
