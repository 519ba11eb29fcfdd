// atomicAdd on floats reads the sum to flush denormals. That makes no wait of a loop around it.
// RUN: mkdir %t.keep && %cucc -c --keep --keep-dir %t.keep %s -o %t.o
// RUN: FileCheck %s --implicit-check-not=@__cucc_spin < %t.keep/float-sums.portable.ll

// CHECK: define {{.*}}scatter
// CHECK: atomicrmw fadd
extern "C" __global__ void scatter(const int *rows, const int *columns, const float *x, float *y) {
  const int row = blockIdx.x * blockDim.x + threadIdx.x;
  for (int i = rows[row]; i < rows[row + 1]; ++i)
    atomicAdd(&y[columns[i]], x[row]);
}
