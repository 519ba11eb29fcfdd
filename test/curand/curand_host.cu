// The cuRAND host API's exact output order for the default generator and Philox, and its errors.
// RUN: %check-case -lcurand
#include <cstdio>
#include <curand.h>
#include <vector>

static unsigned *dev;

static curandGenerator_t make(curandRngType_t type, unsigned long long offset = 0) {
  curandGenerator_t g;
  curandCreateGenerator(&g, type);
  curandSetPseudoRandomGeneratorSeed(g, 1234);
  curandSetGeneratorOffset(g, offset);
  return g;
}

static void integers(const char *what, curandGenerator_t g, int n, std::vector<int> at) {
  std::vector<unsigned> host(n);
  curandStatus_t status = curandGenerate(g, dev, n);
  cudaMemcpy(host.data(), dev, n * sizeof(unsigned), cudaMemcpyDeviceToHost);
  printf("  %s: status %d", what, (int)status);
  for (int i : at)
    printf(" [%d]=%08x", i, host[i]);
  printf("\n");
}

static void exercise(const char *what, curandRngType_t type) {
  printf("%s\n", what);
  curandGenerator_t g;
  curandCreateGenerator(&g, type);
  integers("unseeded", g, 2, {0, 1});
  g = make(type);
  integers("first call", g, 5, {0, 1, 2, 3, 4});
  integers("second call", g, 3, {0, 1, 2});
  integers("offset 3", make(type, 3), 5, {0, 1, 2, 3, 4});
  integers("long call", make(type), 70000, {5, 4095, 4096, 65536, 69999});

  float values[4];
  g = make(type);
  curandGenerateUniform(g, (float *)dev, 4);
  cudaMemcpy(values, dev, sizeof values, cudaMemcpyDeviceToHost);
  printf("  uniform: %.4f %.4f %.4f %.4f\n", values[0], values[1], values[2], values[3]);
  g = make(type);
  curandGenerateNormal(g, (float *)dev, 4, 10, 2);
  cudaMemcpy(values, dev, sizeof values, cudaMemcpyDeviceToHost);
  printf("  normal: %.2f %.2f %.2f %.2f\n", values[0], values[1], values[2], values[3]);
  printf("  quasi-random option: status %d\n", (int)curandSetQuasiRandomGeneratorDimensions(g, 2));
  printf("  destroy: status %d\n", (int)curandDestroyGenerator(g));

  std::vector<unsigned> host(70000);
  curandCreateGeneratorHost(&g, type);
  curandSetPseudoRandomGeneratorSeed(g, 1234);
  curandGenerate(g, host.data(), host.size());
  printf("  host-side generator: [0]=%08x [4096]=%08x [69999]=%08x\n", host[0], host[4096],
         host[69999]);
}

int main() {
  cudaMalloc(&dev, 70000 * sizeof(unsigned));
  exercise("default", CURAND_RNG_PSEUDO_DEFAULT);
  exercise("Philox", CURAND_RNG_PSEUDO_PHILOX4_32_10);
  curandGenerator_t g = make(CURAND_RNG_PSEUDO_DEFAULT);
  printf("odd number of normals: status %d\n", (int)curandGenerateNormal(g, (float *)dev, 3, 0, 1));
  printf("unknown type: status %d\n", (int)curandCreateGenerator(&g, (curandRngType_t)5));
  return 0;
}
