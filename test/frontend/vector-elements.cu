// An element of a GCC vector is an ordinary lvalue, as with g++, and may still be a constant.
// RUN: cucc %s -o %t && %t | FileCheck %s
// CHECK: 6 7 8 9 7 1 3
#include <cstdio>

using Vector __attribute__((vector_size(16))) = int;
constexpr Vector kConstant = {1, 2, 3, 4};
constexpr int third(Vector vector) { return vector[2]; }
static_assert(kConstant[1] == 2 && third(kConstant) == 3);

template <class T> void assign(T &element, int value) { element = value; }
template <class V> int *addressOfFirst(V &vector) { return &vector[0]; }

struct Wrapper {
  int &operator[](int i) { return lanes[i]; }
  const int &at(int i) const { return lanes[i]; }
  Vector lanes;
};

int main() {
  Vector vector = kConstant;
  *addressOfFirst(vector) = 6;
  assign(vector[1], 7);
  [&](auto value) { assign(vector[2], value); }(8);
  auto &last = vector[3];
  last = 9;
  Wrapper wrapper{vector};
  ++wrapper[0];
  printf("%d %d %d %d %d %d %d\n", vector[0], vector[1], vector[2], vector[3], wrapper.at(0),
         &wrapper.at(1) == &wrapper[0] + 1, (vector - 3)[0]);
}
