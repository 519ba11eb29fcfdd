// Internal variables and kernels of relocatable code stay each unit's own, whichever side uses
// them first.
// RUN: cucc -dc %s -DVALUE=1 -DENTRY=first -o %t.1.o
// RUN: cucc -dc %s -DVALUE=2 -DENTRY=main -o %t.2.o
// RUN: cucc %t.1.o %t.2.o -o %t && %t | FileCheck %s
// CHECK: 1 10 100
// CHECK: 2 20 200

static __device__ int table[2];
static __constant__ int factor = 10;
static __managed__ int shared;

static __global__ void fill() {
  table[0] = VALUE;
  table[1] = VALUE * factor;
  shared = VALUE * 100;
}

int first();

int ENTRY() {
#if VALUE == 2
  first();
#endif
  int copy[2];
  fill<<<1, 1>>>();
  cudaMemcpyFromSymbol(copy, table, sizeof copy);
  printf("%d %d %d\n", copy[0], copy[1], shared);
  return cudaMemcpyToSymbol(factor, copy, sizeof(int));
}
