__constant__ int value;

__global__ void fill(int *out) { *out = value * 0 + ID; }

void RUN(int *out) { fill<<<1, 1>>>(out); }
