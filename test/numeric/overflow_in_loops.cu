// A sum that is compared in a loop wraps around, as does a counter that only overflow can stop.
// RUN: %cucc %s -o %t && %on-each-engine %t | FileCheck %s
// RUN: %cucc --via-source %s -o %t.source && %t.source | FileCheck %s
// CHECK: negativeSums{{.*}}: 24 24 24 24
// CHECK: tripsWithGuard{{.*}}: 8 8 8 8
#include "rows.h"

__device__ int negativeSums(int step, int trips) {
  int sum = 0, negatives = 0;
  for (int i = 0; i < trips; ++i) {
    sum += step;
    negatives += sum < 0;
  }
  return negatives;
}

__device__ int tripsWithGuard(int step, int limit) {
  int trips = 0;
  for (int x = 0; x < limit && x >= 0 && trips < 100; x += step)
    ++trips;
  return trips;
}

__global__ void count(Row *row, int trips, int limit) {
  const int t = threadIdx.x;
  ROW(negativeSums((t + 1) << 20 | 0x10000000, trips));
  ROW(tripsWithGuard((t + 1) << 20 | 0x10000000, limit));
}

int main() {
  Buffer<Row> rows(4);
  count<<<1, 4>>>(rows.p, 50, 0x7fffffff);
  printRows(rows, 4);
}
