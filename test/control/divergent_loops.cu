// Loops that each lane leaves at its own time, through break, continue, return and switch.
// RUN: %check-core-case
#include "case.h"

__global__ void exit_values(int *out) {
  int t = threadIdx.x, i = 0, power = 1;
  // i and power are uniform inside the loop, but not after it.
  for (; i < 20; ++i, power *= 2)
    if (power > t * t * 3)
      break;
  out[t] = i * 100000 + power;
}

__device__ int search(const int *table, int key) {
  for (int row = 0; row < 8; ++row) {
    if ((row ^ key) % 4 == 0)
      continue;
    for (int column = 0; column < 8; ++column) {
      int v = table[row * 8 + column];
      if (v == key)
        return row * 8 + column;
      if (v == key + 1)
        break;
    }
  }
  return -1;
}
__global__ void nested_exits(const int *table, int *out) {
  out[threadIdx.x] = search(table, threadIdx.x);
}

__global__ void interpreter(const int *code, int *out) {
  unsigned acc = threadIdx.x;
  for (int pc = threadIdx.x, fuel = 30; fuel > 0; --fuel) {
    switch (code[pc++ % 64] % 7) {
    case 0:
      acc += 7;
      continue;
    case 1:
      acc *= 3;
      [[fallthrough]];
    case 2:
      acc ^= pc;
      break;
    case 3:
      while (acc % 4)
        ++acc;
      break;
    case 4:
      pc += acc % 5;
      continue;
    case 5:
      if (acc % 3 == 0)
        fuel = 0;
      break;
    default:
      acc >>= 1;
    }
    acc %= 10007;
  }
  out[threadIdx.x] = acc;
}

__global__ void short_circuit(int *out) {
  int t = threadIdx.x, a = 0, b = 0;
  do {
    b += t & 1 ? 2 : (++a, 1);
  } while ((++a < t % 6 || (t % 5 == 0 && ++b < 9)) && a + b < 14);
  out[t] = a * 100 + b;
}

int main() {
  Buffer<int> table(noise(64, 45)), out(45);
  exit_values<<<1, 45>>>(out.p);
  show("values at exit", out.get());
  nested_exits<<<1, 45>>>(table.p, out.p);
  show("nested exits", out.get());
  interpreter<<<1, 45>>>(table.p, out.p);
  show("switch in a loop", out.get());
  short_circuit<<<1, 45>>>(out.p);
  show("short circuit", out.get());
}
