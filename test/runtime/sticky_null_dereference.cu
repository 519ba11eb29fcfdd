// A null dereference in a kernel is an asynchronous, sticky error, not a crash of the process.
// RUN: %check-case
// FINDS: wild-address
#include <chrono>
#include <cstdio>
#include <thread>

#define SHOW(call) printf("%-62s %s\n", #call, cudaGetErrorName(call))

struct Node {
  int value;
  Node *next;
};

__global__ void read_second(const Node *list, int *out) { *out = list->next->value; }

static void CUDART_CB delay(void *) { std::this_thread::sleep_for(std::chrono::milliseconds(100)); }

int main() {
  Node *list;
  int *out, result = -1;
  cudaMalloc(&list, 2 * sizeof(Node));
  cudaMalloc(&out, sizeof(int));
  Node nodes[2] = {{10, list + 1}, {20, nullptr}};
  cudaMemcpy(list, nodes, sizeof nodes, cudaMemcpyHostToDevice);

  read_second<<<1, 1>>>(list, out);
  SHOW(cudaMemcpy(&result, out, 4, cudaMemcpyDeviceToHost));
  printf("result: %d\n", result);

  // The delay keeps the kernel from running before the launch status is read.
  puts("following the null link");
  result = -1;
  cudaLaunchHostFunc(0, delay, nullptr);
  read_second<<<1, 1>>>(list + 1, out);
  SHOW(cudaGetLastError());
  SHOW(cudaMemcpy(&result, out, 4, cudaMemcpyDeviceToHost));
  printf("result: %d\n", result);
  SHOW(cudaPeekAtLastError());
  SHOW(cudaDeviceSynchronize());
  SHOW(cudaFree(list));
  SHOW(cudaMallocHost(&out, 4));
  return 0;
}
