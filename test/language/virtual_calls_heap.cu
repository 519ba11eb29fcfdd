// Virtual calls on objects from device new, which outlive their kernel; device malloc and free.
// RUN: %check-core-case
#include "case.h"

#include <cstdint>

__device__ int destroyed;
struct Shape {
  __device__ virtual int area() const = 0;
  __device__ virtual int sides() const { return 0; }
  __device__ virtual ~Shape() { atomicAdd(&destroyed, 1); }
};
struct Disc : Shape {
  int r;
  __device__ Disc(int r) : r(r) {}
  __device__ int area() const override { return 3 * r * r; }
};
struct Box : Shape {
  int *size;
  __device__ Box(int w, int h) : size(new int[2]{w, h}) {}
  __device__ ~Box() override {
    delete[] size;
    atomicAdd(&destroyed, 100);
  }
  __device__ int area() const override { return size[0] * size[1]; }
  __device__ int sides() const override { return 4; }
};

__global__ void create(Shape **shapes) {
  int t = threadIdx.x;
  shapes[t] = t % 3 ? (Shape *)new Box(t, t + 1) : new Disc(t);
}
__global__ void measure(Shape **shapes, int *out) {
  Shape *s = shapes[blockDim.x - 1 - threadIdx.x];
  out[threadIdx.x] = s->area() * 10 + s->sides();
}
__global__ void destroy(Shape **shapes) { delete shapes[threadIdx.x]; }

__global__ void heap(int *out) {
  __shared__ int *of_block;
  int t = threadIdx.x;
  if (t == 0)
    of_block = (int *)malloc(blockDim.x * sizeof(int));
  __syncthreads();
  char *mine = (char *)malloc(t + 1);
  memset(mine, 2, t + 1);
  int sum = uintptr_t(mine) % 16 ? -1000 : 0; // malloc aligns to 16 bytes.
  for (int i = 0; i <= t; ++i)
    sum += mine[i];
  of_block[t] = sum + blockIdx.x;
  free(mine);
  free(nullptr);
  __syncthreads();
  out[blockIdx.x * blockDim.x + t] = of_block[(t + 1) % blockDim.x];
  __syncthreads();
  if (t == 0)
    free(of_block);
}

int main() {
  Buffer<Shape *> shapes(45);
  Buffer<int> areas(45), sums(100);
  create<<<1, 45>>>(shapes.p);
  measure<<<1, 45>>>(shapes.p, areas.p);
  destroy<<<1, 45>>>(shapes.p);
  show("areas", areas.get());
  int count;
  check(cudaMemcpyFromSymbol(&count, destroyed, sizeof count));
  printf("destructors: %d\n", count);
  heap<<<2, 50>>>(sums.p);
  show("malloc", sums.get());
}
