// cuBLAS levels 1 and 2: increments, one-based indices, conjugation, pointer modes and errors.
// RUN: %check-case -lcublas
#include <cstdio>
#include <cublas_v2.h>
#include <vector>

#define SHOW(what, call) printf("%s: %s\n", what, cublasGetStatusName(call))

template <class T> static T *upload(std::vector<T> host) {
  T *dev;
  cudaMalloc(&dev, host.size() * sizeof(T));
  cudaMemcpy(dev, host.data(), host.size() * sizeof(T), cudaMemcpyHostToDevice);
  return dev;
}

template <class T> static void print(const char *what, const T *dev, int n) {
  std::vector<T> host(n);
  cudaMemcpy(host.data(), dev, n * sizeof(T), cudaMemcpyDeviceToHost);
  printf("%s:", what);
  for (T v : host)
    printf(" %g", v + 0.0);
  printf("\n");
}

int main() {
  cublasHandle_t h;
  SHOW("create", cublasCreate(&h));
  float two = 2, minus = -1, result;
  int index;
  float *x = upload<float>({1, -7, 3, 7, -5, 6}), *y = upload<float>({10, 20, 30, 40, 50, 60});
  cublasSaxpy(h, 3, &two, x, 2, y, 1);
  print("axpy incx=2", y, 6);
  cublasSaxpy(h, 3, &two, x, -1, y, 2);
  print("axpy incx=-1 incy=2", y, 6);
  cublasSdot(h, 3, x, 2, y, -1, &result);
  printf("dot: %g\n", result);
  cublasIsamax(h, 6, x, 1, &index);
  printf("amax with a tie: %d\n", index);
  cublasIsamin(h, 3, x + 1, 2, &index);
  printf("amin inc=2: %d\n", index);
  cublasIsamax(h, 0, x, 1, &index);
  printf("amax of nothing: %d\n", index);
  cublasSnrm2(h, 2, upload<float>({3e30f, 4e30f}), 1, &result);
  printf("nrm2 does not overflow: %.3g\n", result);

  cuComplex *c = upload<cuComplex>({{1, 2}, {3, -4}}), *d = upload<cuComplex>({{5, 1}, {0, 2}}), z;
  cublasCdotu(h, 2, c, 1, d, 1, &z);
  printf("dotu: %g %g\n", z.x, z.y);
  cublasCdotc(h, 2, c, 1, d, 1, &z);
  printf("dotc: %g %g\n", z.x, z.y);
  cublasScasum(h, 2, c, 1, &result);
  printf("complex asum: %g\n", result);

  float *scalars = upload<float>({3, 0});
  cublasSetPointerMode(h, CUBLAS_POINTER_MODE_DEVICE);
  cublasSasum(h, 6, x, 1, scalars + 1);
  cublasSscal(h, 2, scalars + 1, y, 3);
  print("device pointer mode", y, 6);
  cublasSetPointerMode(h, CUBLAS_POINTER_MODE_HOST);

  // A is 2x3 with a leading dimension of 3; 99 marks the padding.
  double *a = upload<double>({1, 2, 99, 3, 4, 99, 5, 6, 99}), *v = upload<double>({1, -1, 2});
  double *w = upload<double>({1, 1, 1, 1, 1}), alpha = 2, beta = 0.5;
  cublasDgemv(h, CUBLAS_OP_N, 2, 3, &alpha, a, 3, v, 1, &beta, w, 1);
  print("gemv N", w, 5);
  cublasDgemv(h, CUBLAS_OP_T, 2, 3, &alpha, a, 3, v, 2, &beta, w, 2);
  print("gemv T strided", w, 5);
  cublasDger(h, 2, 3, &alpha, v, 1, v, 1, a, 3);
  print("ger", a, 9);
  double *t = upload<double>({2, 1, 3, 99, 4, 2, 99, 99, 8}), *b = upload<double>({2, 9, 31});
  cublasDtrsv(h, CUBLAS_FILL_MODE_LOWER, CUBLAS_OP_N, CUBLAS_DIAG_NON_UNIT, 3, t, 3, b, 1);
  print("trsv", b, 3);

  SHOW("null handle", cublasSscal(nullptr, 1, &two, x, 1));
  SHOW("axpy n=-1", cublasSaxpy(h, -1, &two, x, 1, y, 1));
  SHOW("gemv lda<m", cublasSgemv(h, CUBLAS_OP_N, 3, 2, &two, x, 2, x, 1, &minus, y, 1));
  SHOW("destroy", cublasDestroy(h));
  return 0;
}
