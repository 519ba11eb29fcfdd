// __device__, __constant__ and __managed__ variables: initialisers, cross pointers, persistence.
// RUN: %check-core-case
#include "case.h"

struct Node {
  int value;
  Node *next;
};
struct Pair {
  int a, b;
  constexpr __host__ __device__ Pair(int x = 0) : a(x), b(x * x) {}
};
__device__ int counter = 5;
__device__ int zeroed[4];
__device__ int table[6] = {10, 20, 30};
__device__ int *into_table = &table[2];
__device__ Node tail = {3, nullptr};
__device__ Node middle = {2, &tail};
__device__ Node head = {1, &middle};
__device__ Pair pair(7);
__device__ const char *words[] = {"alpha", "beta"};
__constant__ short weights[2][3] = {{1, -2, 3}, {-4, 5, -6}};
__constant__ int *constant_to_device = table + 1;
__device__ const short *device_to_constant = weights[1];
__managed__ int everywhere = 40;
namespace inner {
static __device__ int counter = 900;
}
constexpr int kHostConstant = 17;

__global__ void read_all(int *out) {
  int digits = 0;
  for (Node *n = &head; n; n = n->next)
    digits = digits * 10 + n->value;
  int all[] = {counter,
               zeroed[3],
               table[5],
               *into_table,
               digits,
               pair.b,
               words[1][2],
               weights[threadIdx.x % 2][threadIdx.x % 3],
               *constant_to_device,
               device_to_constant[2],
               everywhere,
               inner::counter,
               kHostConstant};
  out[threadIdx.x] = all[threadIdx.x];
}

__global__ void change() {
  atomicAdd(&counter, 1);
  atomicAdd(&everywhere, 2);
  if (threadIdx.x == 0)
    *into_table += 3, middle.next = nullptr, zeroed[3] = -1;
}

int main() {
  Buffer<int> out(13);
  printf("managed before any launch: %d\n", everywhere);
  read_all<<<1, 13>>>(out.p);
  show("initial", out.get());
  change<<<1, 10>>>();
  read_all<<<1, 13>>>(out.p);
  show("changed by a kernel", out.get());
  printf("managed on the host: %d\n", everywhere);
  everywhere = -7;
  short row[3] = {70, 80, 90};
  check(cudaMemcpyToSymbol(weights, row, sizeof row, sizeof row));
  int *address;
  check(cudaGetSymbolAddress((void **)&address, table));
  check(cudaMemset(address + 1, 0xff, sizeof(int)));
  read_all<<<1, 13>>>(out.p);
  show("changed by the host", out.get());
  std::vector<int> copy(6);
  size_t size;
  check(cudaGetSymbolSize(&size, table));
  check(cudaMemcpyFromSymbol(copy.data(), table, size));
  show("table", copy);
}
