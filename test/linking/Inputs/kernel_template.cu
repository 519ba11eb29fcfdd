static __constant__ int mine;

template <class T> __global__ void readMine(T *out) { *out = mine; }

void RUN(int *out) {
  const int value = ID;
  cudaMemcpyToSymbol(mine, &value, sizeof value);
  readMine<<<1, 1>>>(out);
}
