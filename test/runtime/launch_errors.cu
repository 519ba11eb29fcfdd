// Bad launches are refused at launch time, run nothing, and leave the context usable.
// RUN: %check-case
#include <cstdio>

__device__ int ran;

__global__ void plain() { ran = 1; }
__global__ void __launch_bounds__(128) bounded() { ran = 1; }
__global__ void with_16k_static() {
  __shared__ volatile char fixed[16 * 1024];
  fixed[threadIdx.x] = 1;
  ran = fixed[threadIdx.x];
}

static void attempt(const char *what, void (*kernel)(), dim3 grid, dim3 block, size_t shared = 0) {
  int flag = 0;
  cudaMemcpyToSymbol(ran, &flag, sizeof flag);
  kernel<<<grid, block, shared>>>();
  cudaError_t launch = cudaGetLastError();
  cudaError_t sync = cudaDeviceSynchronize();
  cudaMemcpyFromSymbol(&flag, ran, sizeof flag);
  printf("%-32s launch=%s sync=%s ran=%d\n", what, cudaGetErrorName(launch), cudaGetErrorName(sync),
         flag);
}

static void opt_in(int bytes) {
  cudaError_t e = cudaFuncSetAttribute(plain, cudaFuncAttributeMaxDynamicSharedMemorySize, bytes);
  printf("opt in to %d bytes: %s\n", bytes, cudaGetErrorName(e));
  cudaGetLastError();
}

int main() {
  attempt("block 1024", plain, 1, 1024);
  attempt("block 1025", plain, 1, 1025);
  attempt("block 32x32x2", plain, 1, dim3(32, 32, 2));
  attempt("block z 64", plain, 1, dim3(1, 1, 64));
  attempt("block z 65", plain, 1, dim3(1, 1, 65));
  attempt("block 0", plain, 1, 0);
  attempt("grid 0", plain, 0, 1);
  attempt("grid z 0", plain, dim3(1, 1, 0), 1);
  attempt("grid x 65536", plain, 65536, 1);
  attempt("grid y 65536", plain, dim3(1, 65536), 1);
  attempt("grid z 65536", plain, dim3(1, 1, 65536), 1);
  attempt("grid x 2^31", plain, 1u << 31, 1);
  attempt("bounds 128, block 128", bounded, 1, 128);
  attempt("bounds 128, block 129", bounded, 1, 129);
  attempt("bounds 128, block 16x16", bounded, 1, dim3(16, 16));
  attempt("dynamic 48K", plain, 1, 1, 48 * 1024);
  attempt("dynamic 48K + 1", plain, 1, 1, 48 * 1024 + 1);
  attempt("static 16K, dynamic 32K", with_16k_static, 1, 1, 32 * 1024);
  attempt("static 16K, dynamic 32K + 1", with_16k_static, 1, 1, 32 * 1024 + 1);
  opt_in(96 * 1024);
  attempt("dynamic 96K", plain, 1, 1, 96 * 1024);
  attempt("dynamic 96K + 1", plain, 1, 1, 96 * 1024 + 1);
  attempt("dynamic 96K, other kernel", bounded, 1, 1, 96 * 1024);
  opt_in(300 * 1024);
  attempt("dynamic 96K still", plain, 1, 1, 96 * 1024);
  opt_in(1024);
  attempt("dynamic 2K after lowering", plain, 1, 1, 2048);
  return 0;
}
