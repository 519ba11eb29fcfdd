// The lanes of a warp that all add to one element add to it once, as they run in step.
// RUN: %cucc %s -o %t && %on-each-engine %t | FileCheck %s
//
// Only those kernels get the repair.
// RUN: %cucc -c -Xptxas -v %s -o %t.o 2>&1 | FileCheck %s --check-prefix=REPORT \
// RUN:   --implicit-check-not='race repair'
// REPORT-DAG: by_row{{.*}}: race repair
// REPORT-DAG: by_warp{{.*}}: race repair
#include "case.h"

struct View {
  int *data, count;
};

__global__ void by_row(View view, int *lanes) {
  lanes[threadIdx.x] = 1;
  for (int i = threadIdx.y; i < view.count; i += blockDim.y)
    view.data[i] += i + 1;
}

__global__ void by_warp(int *out) { out[threadIdx.x / 32] += 7; }

__global__ void by_one_lane(int *out) {
  if (threadIdx.x % 32 == 0)
    out[threadIdx.x / 32] += 7;
}

__global__ void through_table(int *out, const int *table) { out[table[threadIdx.x]] += 7; }

int main() {
  for (const int width : {32, 4, 1}) {
    Buffer<int> data(10), lanes(32);
    by_row<<<1, dim3(width, 3)>>>({data.p, 10}, lanes.p);
    show("by row", data.get());
  }
  // CHECK-COUNT-3: by row: 1 2 3 4 5 6 7 8 9 10

  Buffer<int> sums(3), table(std::vector<int>{2, 0, 1});
  by_warp<<<1, 96>>>(sums.p);
  by_one_lane<<<1, 96>>>(sums.p);
  through_table<<<1, 3>>>(sums.p, table.p);
  show("sums", sums.get());
  // CHECK: sums: 21 21 21
}
