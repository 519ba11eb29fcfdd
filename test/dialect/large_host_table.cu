// A large constant table with external linkage that only the host reads takes no constant memory.
// RUN: %cucc %s -o %t
// RUN: %t | diff - %S/large_host_table.expected
#include <cstdio>

struct Row {
  unsigned id, values[19];
};
extern const Row table[];
const Row table[2000] = {{7, {1, 2}}, {9, {3}}};

__global__ void store(unsigned *out, Row row) { *out = row.id + row.values[0]; }

int main() {
  unsigned *out;
  cudaMallocManaged(&out, sizeof *out);
  store<<<1, 1>>>(out, table[1]);
  const cudaError_t status = cudaDeviceSynchronize();
  printf("%s %u\n", cudaGetErrorName(status), *out);
}
