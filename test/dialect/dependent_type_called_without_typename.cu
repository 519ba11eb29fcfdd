// A kernel template builds a temporary of a dependent type with no "typename".
// RUN: %cucc %s -o %t && %t | diff - %S/dependent_type_called_without_typename.expected
#include <cstdio>

struct Shapes {
  struct Box {
    int area;
    __device__ Box(int width, int height) : area(width * height) {}
  };
};

template <class Family> __global__ void show() {
  auto box = Family::Box(3, 4);
  printf("%d\n", box.area);
}

int main() {
  show<Shapes><<<1, 1>>>();
  cudaDeviceSynchronize();
}
