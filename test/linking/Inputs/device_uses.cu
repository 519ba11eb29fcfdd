extern __device__ int base;
__device__ int step();

static __global__ void add(int *out) { *out = base + step(); }

void RUN(int *out) { add<<<1, 1>>>(out); }
