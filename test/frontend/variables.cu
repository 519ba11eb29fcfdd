// The host reaches device variables of each kind of linkage.
// RUN: cucc %s -o %t && %t | FileCheck %s
// RUN: cucc -rdc=true -O2 %s -o %t && %t | FileCheck %s
// RUN: cucc --via-source %s -o %t && %t | FileCheck %s
// CHECK: 7 4 11 12 9

__device__ const int kConstant = 7;
template <class T> __device__ T perType = 4;
template <class T> __managed__ T managedPerType = 0;
namespace {
__managed__ int unnamed = 5;
}
__managed__ int onlyHostUses = 9;

__global__ void add() {
  managedPerType<int> += kConstant + perType<int>;
  unnamed += kConstant;
}

int main() {
  int constant = 0, instance = 0;
  add<<<1, 1>>>();
  cudaMemcpyFromSymbol(&constant, kConstant, sizeof constant);
  cudaMemcpyFromSymbol(&instance, perType<int>, sizeof instance);
  printf("%d %d %d %d %d\n", constant, instance, managedPerType<int>, unnamed, onlyHostUses);
}
