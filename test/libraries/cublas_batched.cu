// Batched and strided gemm, batched LU with pivots and a singular matrix, all on a user stream.
// RUN: %check-case -lcublas
#include <chrono>
#include <cstdio>
#include <cublas_v2.h>
#include <thread>
#include <vector>

static cudaStream_t stream;

template <class T> static T *upload(std::vector<T> host) {
  T *dev;
  cudaMalloc(&dev, host.size() * sizeof(T));
  cudaMemcpyAsync(dev, host.data(), host.size() * sizeof(T), cudaMemcpyHostToDevice, stream);
  cudaStreamSynchronize(stream);
  return dev;
}

template <class T> static void print(const char *what, const T *dev, int n) {
  std::vector<T> host(n);
  cudaMemcpyAsync(host.data(), dev, n * sizeof(T), cudaMemcpyDeviceToHost, stream);
  cudaStreamSynchronize(stream);
  printf("%s:", what);
  for (T v : host)
    printf(" %g", v + 0.0);
  printf("\n");
}

static void CUDART_CB delay(void *) { std::this_thread::sleep_for(std::chrono::milliseconds(40)); }

int main() {
  cublasHandle_t h;
  cudaStream_t reported;
  cublasCreate(&h);
  cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
  cublasSetStream(h, stream);
  cublasGetStream(h, &reported);
  printf("stream kept: %d\n", reported == stream);

  const auto N = CUBLAS_OP_N, T = CUBLAS_OP_T;
  float *a = upload<float>({1, 2, 3, 4, 5, 6, 7, 8, -1, 0, 2, 1}), one = 1, zero = 0;
  float *b = upload<float>({1, 0, 2, -1}), *c = upload(std::vector<float>(15, 99));
  cublasSgemmStridedBatched(h, N, N, 2, 2, 2, &one, a, 2, 4, b, 2, 0, &zero, c, 2, 5, 3);
  print("strided, B shared, C padded", c, 15);
  float **as = upload<float *>({a + 8, a}), **bs = upload<float *>({a + 4, b});
  float **cs = upload<float *>({c + 10, c});
  cublasSgemmBatched(h, T, N, 2, 2, 2, &one, as, 2, bs, 2, &one, cs, 2, 2);
  print("pointer arrays", c, 15);

  // The call must queue behind the copy, and must read a host alpha before returning.
  float alpha = 3;
  cudaLaunchHostFunc(stream, delay, nullptr);
  cudaMemcpyAsync(b, a + 4, 4 * sizeof(float), cudaMemcpyDeviceToDevice, stream);
  cublasSgemm(h, N, N, 2, 2, 2, &alpha, a, 2, b, 2, &zero, c, 2);
  alpha = -1000;
  print("in stream order", c, 4);

  double *regular = upload<double>({1, 4, 2, 1.5, 2, 5, 3.25, 1, 1.5});
  double *singular = upload<double>({1, 2, 4, 2, 4, 8, 1, 1, 2});
  double **matrices = upload<double *>({regular, singular});
  int *pivots = upload(std::vector<int>(6, -1)), *info = upload<int>({-1, -1});
  printf("getrf: %s\n",
         cublasGetStatusName(cublasDgetrfBatched(h, 3, matrices, 3, pivots, info, 2)));
  print("LU", regular, 9);
  print("pivots", pivots, 3);
  print("info", info, 2);

  double *rhs = upload<double>({13.75, 11, 16.5});
  int host_info = -1;
  cublasDgetrsBatched(h, N, 3, 1, matrices, 3, pivots, upload<double *>({rhs}), 3, &host_info, 1);
  print("solution", rhs, 3);
  printf("getrs info: %d\n", host_info);
  cublasDestroy(h);
  return 0;
}
