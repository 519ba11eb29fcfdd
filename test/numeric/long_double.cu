// Device code computes long double as double.
// RUN: %check-case
// NATIVE-ONLY: the host compiler keeps 80 bits
#include "rows.h"

__global__ void compute(Row *row) {
  long double one = 1, tiny = threadIdx.x * 1e-16, large = (1ll << 60) + threadIdx.x;
  ROW(double(one + tiny - one)), ROW(one + tiny > one), ROW((long long)large);
  ROW(sizeof one);
}

int main() {
  Buffer<Row> rows(5);
  compute<<<1, 4>>>(rows.p);
  printRows(rows, 4);
}
