// A misaligned scalar or atomic faults wherever its address comes from, and only if it is accessed.
// The error is sticky, so each kernel runs in a process of its own.
// RUN: %cucc %s -o %t && %on-each-engine %t | diff %S/misaligned_scalars.expected -
// RUN: %cucc -G %s -o %t.debug && %t.debug | diff %S/misaligned_scalars.expected -
#include <cstdio>
#include <cstring>
#include <sys/wait.h>
#include <unistd.h>

struct Span {
  int count;
  double *data;
};
struct __attribute__((packed)) Packed {
  char tag;
  int value;
};

__global__ void store(float *p, int n) {
  if (threadIdx.x < n)
    p[threadIdx.x] = 1;
}
__global__ void load(const short *p, int *out) { out[threadIdx.x] = p[threadIdx.x]; }
__global__ void field(Span span) { span.data[threadIdx.x] = span.count; }
__global__ void add(int *p) { atomicAdd(p, 1); }
__global__ void addAt(char *p, int offset) { atomicAdd((float *)(p + offset), 1.0f); }
__global__ void swapAt(char *p, int offset) {
  atomicCAS((unsigned long long *)(p + offset * (threadIdx.x == 7)), 0, 1);
}
__global__ void inShared(int *out, int offset) {
  __shared__ int words[40];
  words[threadIdx.x] = 0;
  __syncthreads();
  out[threadIdx.x] = atomicMax((int *)((char *)words + offset), threadIdx.x);
}
__global__ void indirect(int **table) { table[threadIdx.x == 9][threadIdx.x] = 1; }
__global__ void walk(int *p, int *other, int n) {
  for (int *at = n > 2 ? p : other; n--; at += 32)
    at[threadIdx.x] = n;
}
__device__ __noinline__ void set(int *p) { p[threadIdx.x] = 1; }
__global__ void inCall(char *p) { set((int *)p); }
__global__ void byInteger(size_t address) { ((int *)address)[threadIdx.x] = 1; }
__global__ void tested(char *p) {
  if (size_t(p) % 4 == 0)
    ((int *)p)[threadIdx.x] = 1;
  else
    p[threadIdx.x] = 1;
}
__global__ void packed(Packed *p) { p[threadIdx.x].value = p[threadIdx.x].tag; }
__global__ void copied(char *p, int value) { memcpy(p + 4 * threadIdx.x, &value, 4); }

template <class Launch> void attempt(const char *name, Launch launch) {
  fflush(stdout);
  if (fork()) {
    wait(nullptr);
    return;
  }
  char *p;
  cudaMallocManaged(&p, 4096);
  memset(p, 0, 4096);
  launch(p);
  printf("%s: %s\n", name, cudaGetErrorName(cudaDeviceSynchronize()));
  fflush(stdout);
  _exit(0);
}
#define ATTEMPT(kernel, ...) attempt(#kernel, [](char *p) { kernel<<<1, 32>>>(__VA_ARGS__); })

int **tableOf(char *p) {
  int **table = (int **)p;
  table[0] = (int *)(p + 64), table[1] = (int *)(p + 258);
  return table;
}

int main() {
  ATTEMPT(store, (float *)(p + 2), 32);
  ATTEMPT(store, (float *)(p + 2), 0);
  ATTEMPT(load, (short *)(p + 1), (int *)(p + 512));
  ATTEMPT(field, Span{1, (double *)(p + 4)});
  ATTEMPT(add, (int *)(p + 1));
  ATTEMPT(addAt, p, 2);
  ATTEMPT(addAt, p + 2, 2);
  ATTEMPT(swapAt, p, 4);
  ATTEMPT(inShared, (int *)p, 2);
  ATTEMPT(indirect, tableOf(p));
  ATTEMPT(walk, (int *)(p + 1), (int *)p, 3);
  ATTEMPT(walk, (int *)(p + 1), (int *)p, 2);
  ATTEMPT(inCall, p + 3);
  ATTEMPT(byInteger, size_t(p + 2));
  ATTEMPT(tested, p + 1);
  ATTEMPT(packed, (Packed *)p);
  ATTEMPT(copied, p + 1, 5);
}
