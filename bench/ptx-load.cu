// Times the loading of a PTX module, its first kernel, and then all of its kernels:
//
//   cucc -ptx bench/compile/many_kernels.cu -o many.ptx
//   cucc bench/ptx-load.cu -o ptx-load -lcuda && CUCC_CACHE_DIR= ./ptx-load many.ptx
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <cuda.h>
#include <vector>

template <class Call> static void measure(const char *title, Call call) {
  const auto start = std::chrono::steady_clock::now();
  if (const CUresult error = call()) {
    fprintf(stderr, "%s: error %d\n", title, error);
    exit(EXIT_FAILURE);
  }
  const std::chrono::duration<double, std::milli> time = std::chrono::steady_clock::now() - start;
  printf("%-16s %8.1f ms\n", title, time.count());
}

int main(int, char **argv) {
  cudaFree(nullptr);
  CUmodule module;
  measure("Load", [&] { return cuModuleLoad(&module, argv[1]); });
  unsigned count = 0;
  cuModuleGetFunctionCount(&count, module);
  std::vector<CUfunction> kernels(count);
  measure("The first kernel",
          [&] { return cuModuleEnumerateFunctions(kernels.data(), 1, module); });
  measure("All the others",
          [&] { return cuModuleEnumerateFunctions(kernels.data(), count, module); });
  printf("%u kernels\n", count);
}
