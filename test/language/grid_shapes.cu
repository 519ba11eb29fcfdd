// Built-in index variables for 1D, 2D and 3D launches with odd block sizes; each thread runs once.
// RUN: %check-core-case
#include "case.h"

__global__ void label_threads(int *ids, int *visits, int *wrong, dim3 grid, dim3 block) {
  int b = (blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
  int t = (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
  int i = b * (blockDim.x * blockDim.y * blockDim.z) + t;
  uint3 thread = threadIdx; // The built-ins convert to uint3 and dim3.
  dim3 size = blockDim;
  ids[i] = thread.x + 3 * thread.y + 50 * thread.z + 1000 * blockIdx.x + 7000 * blockIdx.y +
           90000 * blockIdx.z;
  atomicAdd(&visits[i], 1);
  if (size.x != block.x || size.y != block.y || size.z != block.z || gridDim.x != grid.x ||
      gridDim.y != grid.y || gridDim.z != grid.z || warpSize != 32)
    atomicAdd(wrong, 1);
}

static void run(dim3 g, dim3 b) {
  size_t n = size_t(g.x) * g.y * g.z * b.x * b.y * b.z;
  Buffer<int> ids(n + 2), visits(n + 64), wrong(1); // The padding must stay zero.
  label_threads<<<g, b>>>(ids.p, visits.p, wrong.p, g, b);
  size_t bad = 0, i = 0;
  for (int count : visits.get())
    bad += count != (i++ < n);
  printf("grid %ux%ux%u block %ux%ux%u: bad visits %zu, bad sizes %d\n", g.x, g.y, g.z, b.x, b.y,
         b.z, bad, wrong.get()[0]);
  show("  ids", ids.get());
}

int main() {
  run(1, 1);
  run(5, 1);
  run(3, 33);
  run(2, 31);
  run(2, 1024);
  run(dim3(2, 3, 2), dim3(7, 5, 3));
  run(dim3(1, 4), dim3(1, 37));
  run(dim3(1, 1, 3), dim3(1, 1, 64));
  run(dim3(3, 2), dim3(32, 32));
  run(dim3(2, 1, 2), dim3(33, 3, 2));
  run(70000, 1);
}
