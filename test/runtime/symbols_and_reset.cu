// Symbol copies honour offsets and sizes; cudaDeviceReset restores the symbols' initial values.
// RUN: %check-case
#include <cstdio>

#define SHOW(call) printf("%-62s %s\n", #call, cudaGetErrorName(call))

__device__ int table[4] = {1, 2, 3, 4};
__device__ int calls;
__constant__ int scale = 10;
int host_only;

__global__ void apply() {
  for (int &entry : table)
    entry *= scale;
  calls++;
}

static void state(const char *when) {
  int t[4] = {}, c = -1, s = -1;
  cudaMemcpyFromSymbol(t, table, sizeof t);
  cudaMemcpyFromSymbol(&c, calls, sizeof c);
  cudaMemcpyFromSymbol(&s, scale, sizeof s);
  printf("%s: table=%d %d %d %d calls=%d scale=%d\n", when, t[0], t[1], t[2], t[3], c, s);
}

int main() {
  int two[2] = {70, 80}, three = 3, *address, *buffer;
  size_t size = 0;
  state("initial");
  SHOW(cudaMemcpyToSymbol(table, two, 8, 4));
  SHOW(cudaMemcpyToSymbolAsync(scale, &three, 4));
  apply<<<1, 1>>>();
  state("updated");

  SHOW(cudaGetSymbolSize(&size, table));
  printf("size: %zu\n", size);
  SHOW(cudaGetSymbolAddress((void **)&address, table));
  SHOW(cudaMemset(address + 3, 0, 4));
  SHOW(cudaMemcpyToSymbol(scale, address, 4, 0, cudaMemcpyDefault));
  state("through the address");

  SHOW(cudaMemcpyToSymbol(table, two, 8, 12));
  SHOW(cudaMemcpyFromSymbol(two, calls, 8));
  SHOW(cudaMemcpyToSymbol(host_only, two, 4));
  SHOW(cudaMemcpyToSymbol("table", two, 4));
  SHOW(cudaMemcpyToSymbol(table, two, 4, 0, cudaMemcpyDeviceToHost));
  cudaGetLastError();

  cudaMalloc(&buffer, 64);
  SHOW(cudaDeviceReset());
  state("after reset");
  SHOW(cudaFree(buffer));
  apply<<<1, 1>>>();
  state("kernel after reset");
  return 0;
}
