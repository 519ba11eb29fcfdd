#include <cstdio>

void run1(int *), run2(int *);

int main() {
  int *out;
  if (cudaMallocManaged(&out, 2 * sizeof(int)))
    return 1;
  run1(out);
  run2(out + 1);
  cudaDeviceSynchronize();
  printf("%d %d\n", out[0], out[1]);
}
