// cuBLAS level 3: transposes, leading dimensions, beta=0 over NaN, complex, GemmEx and geam.
// RUN: %check-case -lcublas
#include <cmath>
#include <cstdio>
#include <cublas_v2.h>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <fcntl.h>
#include <unistd.h>
#include <vector>

template <class T> static T *upload(std::vector<double> values) {
  std::vector<T> host(values.begin(), values.end());
  T *dev;
  cudaMalloc(&dev, host.size() * sizeof(T));
  cudaMemcpy(dev, host.data(), host.size() * sizeof(T), cudaMemcpyHostToDevice);
  return dev;
}

template <class T> static void print(const char *what, cublasStatus_t s, const T *dev, int n) {
  std::vector<T> host(n);
  cudaMemcpy(host.data(), dev, n * sizeof(T), cudaMemcpyDeviceToHost);
  printf("%s: %s\n ", what, cublasGetStatusName(s));
  for (T v : host)
    printf(" %g", double(v) + 0.0);
  printf("\n");
}

// cuBLAS writes its own complaint about a bad argument to stdout; this keeps it out of the output.
template <class F> static cublasStatus_t quietly(F call) {
  fflush(stdout);
  int saved = dup(1), sink = open("/dev/null", O_WRONLY);
  dup2(sink, 1);
  cublasStatus_t status = call();
  fflush(stdout);
  dup2(saved, 1);
  close(saved);
  close(sink);
  return status;
}

int main() {
  cublasHandle_t h;
  cublasCreate(&h);
  const auto N = CUBLAS_OP_N, T = CUBLAS_OP_T, C = CUBLAS_OP_C;
  std::vector<double> as, bs, ones(12, 1);
  for (int i = 0; i < 20; i++) {
    as.push_back(i * 7 % 11 - 4);
    bs.push_back(i * 5 % 7 - 2);
  }
  float *a = upload<float>(as), *b = upload<float>(bs), *c, two = 2, three = 3, one = 1, zero = 0;

  // m=2, n=3, k=4 with lda=5, ldb=4 and ldc=3: every third output is padding.
  for (auto ta : {N, T})
    for (auto tb : {N, T}) {
      char what[16];
      snprintf(what, sizeof what, "sgemm %c%c", "NT"[ta], "NT"[tb]);
      c = upload<float>(ones);
      print(what, cublasSgemm(h, ta, tb, 2, 3, 4, &two, a, 5, b, 4, &three, c, 3), c, 9);
    }
  c = upload<float>(std::vector<double>(4, NAN));
  print("beta=0 over NaN", cublasSgemm(h, N, N, 2, 2, 4, &one, a, 5, b, 4, &zero, c, 2), c, 4);
  print("k=0 scales C", cublasSgemm(h, N, N, 2, 2, 0, &one, a, 5, b, 4, &two, c, 2), c, 4);
  print("ldb too small",
        quietly([&] { return cublasSgemm(h, N, N, 2, 2, 4, &one, a, 5, b, 3, &zero, c, 2); }), c,
        4);
  print("negative m",
        quietly([&] { return cublasSgemm(h, N, N, -1, 2, 4, &one, a, 5, b, 4, &two, c, 2); }), c,
        4);
  c = upload<float>(ones);
  print("geam 2A'+3B", cublasSgeam(h, T, N, 2, 3, &two, a, 5, &three, b, 4, c, 3), c, 9);

  using Z = cuDoubleComplex;
  double *da = upload<double>(as), *db = upload<double>(bs), *dc = upload<double>(ones);
  Z alpha = {0, 1}, beta = {2, -1};
  print("zgemm CT",
        cublasZgemm(h, C, T, 2, 2, 3, &alpha, (Z *)da, 3, (Z *)db, 2, &beta, (Z *)dc, 2), dc, 8);

  // 2048 + 1 + 1 + 1 needs a float accumulator; it is not representable in either input type.
  std::vector<double> big = {2048, 1, 1, 1};
  c = upload<float>(ones);
  print("GemmEx half to float",
        cublasGemmEx(h, T, N, 1, 1, 4, &one, upload<__half>(big), CUDA_R_16F, 4,
                     upload<__half>(ones), CUDA_R_16F, 4, &zero, c, CUDA_R_32F, 1,
                     CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT),
        c, 1);
  auto *bc = upload<__nv_bfloat16>(ones);
  print("GemmEx bf16",
        cublasGemmEx(h, N, T, 2, 3, 4, &two, upload<__nv_bfloat16>(as), CUDA_R_16BF, 5,
                     upload<__nv_bfloat16>(bs), CUDA_R_16BF, 4, &three, bc, CUDA_R_16BF, 3,
                     CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT),
        bc, 9);
  __half *ha = upload<__half>(as), *hc = upload<__half>(ones), half_two = 2.f, half_one = 1.f;
  print("GemmEx 16F compute takes half scalars",
        cublasGemmEx(h, N, N, 2, 2, 2, &half_two, ha, CUDA_R_16F, 2, ha, CUDA_R_16F, 2, &half_one,
                     hc, CUDA_R_16F, 2, CUBLAS_COMPUTE_16F, CUBLAS_GEMM_DEFAULT),
        hc, 4);
  print("GemmEx with mixed inputs",
        cublasGemmEx(h, N, N, 1, 1, 1, &one, ha, CUDA_R_16F, 1, b, CUDA_R_32F, 1, &zero, c,
                     CUDA_R_32F, 1, CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT),
        c, 1);
  cublasDestroy(h);
  return 0;
}
