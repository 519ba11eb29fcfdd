// Constants that lead to a device variable lead to the running device's copy, and decltype(auto)
// copies a variable. The second device runs first.
// RUN: export CUCC_DEVICES=2
// RUN: %cucc %s -o %t && %on-each-engine %t | FileCheck %s
// RUN: %cucc --via-source -Xcompiler -Wall,-Werror %s -o %t && %t | FileCheck %s
// CHECK: constants 11 11 11 12 11 7, statics 11 12, copies 111 12 11
// CHECK-NEXT: constants 1 1 1 2 1 7, statics 1 2, copies 101 2 1
#include <cstdio>

struct Pair {
  int first, second;
};
__device__ int number;
__device__ Pair pair;
__device__ int &alias = number;

template <int *Address> __device__ int readPointer() { return *Address; }
template <int &Reference> __device__ int readReference() { return Reference; }
template <auto Value> __device__ auto identity() { return Value; }
__device__ decltype(auto) currentPair() { return pair; }

__global__ void show() {
  constexpr int *second = &pair.second;
  printf("constants %d %d %d %d %d %d, ", readPointer<&number>(), readReference<number>(), alias,
         *second, *identity<&number>(), identity<7>());

  static int *changeable = &number;
  static int *const fixed[] = {&pair.first, &pair.second};
  printf("statics %d %d, ", *changeable, *fixed[blockDim.x]);

  decltype(auto) copy = number;
  decltype(auto) returned = currentPair();
  copy += 100;
  returned.second = 0;
  printf("copies %d %d %d\n", copy, pair.second, number + returned.second);
}

int main() {
  for (const int device : {1, 0}) {
    const Pair values{10 * device + 1, 10 * device + 2};
    cudaSetDevice(device);
    cudaMemcpyToSymbol(number, &values.first, sizeof number);
    cudaMemcpyToSymbol(pair, &values, sizeof pair);
    show<<<1, 1>>>();
    cudaDeviceSynchronize();
  }
}
