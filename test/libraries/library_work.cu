// Calls to cuBLAS and cuFFT are work like kernels: ordered in streams, captured in graphs, safe from
// many threads, and cuFFT's call the program's device functions.
// RUN: %cucc %s -lcublas -lcufft -o %t && %on-each-engine %t | FileCheck %s
// RUN: %cucc --via-source %s -lcublas_static -lcufft_static -lculibos -o %t && %t | FileCheck %s
#include <cassert>
#include <cstdio>
#include <cublas_v2.h>
#include <cufftXt.h>
#include <thread>
#include <vector>

template <class T> static T *managed(std::initializer_list<T> values) {
  T *array;
  cudaMallocManaged(&array, values.size() * sizeof(T));
  std::copy(values.begin(), values.end(), array);
  return array;
}

template <class T> static void show(const char *what, const T *values, int count) {
  printf("%s: %s", what, cudaGetErrorName(cudaDeviceSynchronize()));
  for (int i = 0; i < count; ++i)
    printf(" %g", values[i] + 0.0);
  printf("\n");
}

__global__ void increment(float *values) { values[threadIdx.x] += 1; }

// The graph outlives the handle and the plan, and keeps the scalar that was on the host.
// CHECK: 5 nodes, the second a kernel: 1
// CHECK-NEXT: not run yet: cudaSuccess 1 2 3 4
// CHECK-NEXT: run twice: cudaSuccess 20 93436 32 296
static void graphs() {
  float *x = managed<float>({1, 2, 3, 4}), *sum = managed<float>({0}), two = 2;
  cudaStream_t stream;
  cublasHandle_t handle;
  cufftHandle plan;
  cudaStreamCreate(&stream);
  cublasCreate(&handle);
  cublasSetStream(handle, stream);
  cufftPlan1d(&plan, 2, CUFFT_C2C, 1);
  cufftSetStream(plan, stream);
  cudaGraph_t graph;
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  increment<<<1, 4, 0, stream>>>(x);
  cublasSscal(handle, 4, &two, x, 1);
  cufftExecC2C(plan, (cufftComplex *)x, (cufftComplex *)x, CUFFT_FORWARD);
  cublasSetPointerMode(handle, CUBLAS_POINTER_MODE_DEVICE);
  cublasSasum(handle, 2, x + 2, 1, sum);
  cublasSaxpy(handle, 1, sum, x + 1, 1, x + 1, 1);
  cudaStreamEndCapture(stream, &graph);
  two = 0;
  cublasDestroy(handle);
  cufftDestroy(plan);

  cudaGraphNode_t nodes[8];
  size_t count = 8;
  cudaGraphNodeType type;
  cudaGraphGetNodes(graph, nodes, &count);
  cudaGraphNodeGetType(nodes[1], &type);
  printf("%zu nodes, the second a kernel: %d\n", count, type == cudaGraphNodeTypeKernel);
  show("not run yet", x, 4);
  cudaGraphExec_t executable;
  cudaGraphInstantiate(&executable, graph, 0);
  cudaGraphLaunch(executable, stream);
  cudaGraphLaunch(executable, stream);
  show("run twice", x, 4);
}

// CHECK-NEXT: wrong elements from 6 threads: 0
static void manyThreads() {
  constexpr int kOrder = 150, kRounds = 20;
  std::vector<std::thread> threads;
  int wrong[6] = {};
  for (int &count : wrong)
    threads.emplace_back([&count, own = float(&count - wrong)] {
      float *a, *c, one = 1;
      cudaMallocManaged(&a, 2 * kOrder * kOrder * sizeof(float));
      std::fill(a, c = a + kOrder * kOrder, own);
      std::fill_n(c, kOrder * kOrder, 0);
      cublasHandle_t handle;
      cublasCreate(&handle);
      cublasSetStream(handle, cudaStreamPerThread);
      for (int round = 0; round < kRounds; ++round)
        cublasSgemm(handle, CUBLAS_OP_N, CUBLAS_OP_T, kOrder, kOrder, kOrder, &one, a, kOrder, a,
                    kOrder, &one, c, kOrder);
      cudaStreamSynchronize(cudaStreamPerThread);
      for (int i = 0; i < kOrder * kOrder; ++i)
        count += c[i] != own * own * kOrder * kRounds;
    });
  for (std::thread &thread : threads)
    thread.join();
  printf("wrong elements from 6 threads: %d\n",
         wrong[0] + wrong[1] + wrong[2] + wrong[3] + wrong[4] + wrong[5]);
}

template <class T> __device__ T loadNext(void *input, size_t offset, void *step, void *) {
  return static_cast<T *>(input)[offset + *static_cast<int *>(step)];
}
template <class T>
__device__ void storeReversed(void *output, size_t offset, T value, void *, void *) {
  static_cast<T *>(output)[1 - offset] = value;
}
// In the order of cufftXtCallbackType.
__device__ struct {
  cufftCallbackLoadC loadC;
  cufftCallbackLoadZ loadZ;
  cufftCallbackLoadR loadR;
  cufftCallbackLoadD loadD;
  cufftCallbackStoreC storeC;
  cufftCallbackStoreZ storeZ;
  cufftCallbackStoreR storeR;
  cufftCallbackStoreD storeD;
} callbacks = {loadNext<float2>,     loadNext<double2>,     loadNext<float>,
               loadNext<double>,     storeReversed<float2>, storeReversed<double2>,
               storeReversed<float>, storeReversed<double>};

template <class Real>
static void callBack(cufftType type, cufftXtCallbackType load, cufftXtCallbackType store) {
  void *functions[8], *step = managed<int>({1});
  cudaMemcpyFromSymbol(functions, callbacks, sizeof functions);
  Real *input = managed<Real>({9, 8, 1, 2, 30, 50}), *output = managed<Real>({0, 0, 0, 0});
  cufftHandle plan;
  cufftPlan1d(&plan, 2, type, 1);
  cufftXtSetCallback(plan, &functions[load], load, &step);
  cufftXtSetCallback(plan, &functions[store], store, nullptr);
  cufftXtExec(plan, input, output, CUFFT_FORWARD);
  show("callbacks", output, 4);
}

__device__ cufftComplex loadBelow(void *, size_t offset, void *limit, void *) {
  assert(threadIdx.x < blockDim.x && __shfl_sync(__activemask(), 7, 0) == 7);
  assert(offset < size_t(limit));
  __shared__ volatile float staged[1024];
  staged[threadIdx.x] = offset;
  if (offset == 3)
    printf("load of %d\n", int(offset));
  return {staged[threadIdx.x], 0};
}
__device__ cufftCallbackLoadC checkedLoad = loadBelow;

// The transforms are enough for several threads.
static void callBackWithLimit(size_t limit) {
  void *function, *info = reinterpret_cast<void *>(limit);
  cufftComplex *data;
  cudaMemcpyFromSymbol(&function, checkedLoad, sizeof function);
  cudaMallocManaged(&data, 64 * 1024 * sizeof *data);
  cufftHandle plan;
  cufftPlan1d(&plan, 64, CUFFT_C2C, 1024);
  cufftXtSetCallback(plan, &function, CUFFT_CB_LD_COMPLEX, &info);
  cufftExecC2C(plan, data, data, CUFFT_FORWARD);
  const cudaError_t error = cudaDeviceSynchronize();
  printf("%s, sum %g\n", cudaGetErrorName(error), error ? 0 : data->x);
}

int main() {
  graphs();
  manyThreads();
  // CHECK-COUNT-2: callbacks: cudaSuccess -29 -48 31 52
  callBack<float>(CUFFT_C2C, CUFFT_CB_LD_COMPLEX, CUFFT_CB_ST_COMPLEX);
  callBack<double>(CUFFT_Z2Z, CUFFT_CB_LD_COMPLEX_DOUBLE, CUFFT_CB_ST_COMPLEX_DOUBLE);
  // CHECK-NEXT: callbacks: cudaSuccess 7 0 9 0
  callBack<float>(CUFFT_R2C, CUFFT_CB_LD_REAL, CUFFT_CB_ST_COMPLEX);
  // CHECK-NEXT: callbacks: cudaSuccess -29 31 0 0
  callBack<double>(CUFFT_Z2D, CUFFT_CB_LD_COMPLEX_DOUBLE, CUFFT_CB_ST_REAL_DOUBLE);
  // CHECK-NEXT: load of 3
  // CHECK-NEXT: cudaSuccess, sum 2016
  callBackWithLimit(64 * 1024);
  // CHECK-NEXT: cudaErrorAssert
  callBackWithLimit(2);
}
