#include <cstdio>

struct State {
  int v[4];
};
extern __shared__ State state;
extern __shared__ int dynamic[];
__device__ void fill();

__global__ void k(int *o) {
  fill();
  dynamic[0] = 2;
  __syncthreads();
  o[0] = state.v[0];
  o[1] = dynamic[0];
}

int main() {
  int *o;
  cudaMallocManaged(&o, 8);
  k<<<1, 1, 16>>>(o);
  cudaDeviceSynchronize();
  printf("%d %d\n", o[0], o[1]);
}
