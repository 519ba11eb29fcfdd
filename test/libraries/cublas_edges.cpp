// cuBLAS and cuBLASLt at their edges: bad input, NaN, rounding, and a fault.
// RUN: cucc -I %support %s -lcublas -lcublasLt -o %t && %t 2> %t.err > %t.out
// RUN: diff %S/Inputs/cublas_edges.txt %t.out
// RUN: FileCheck %s < %t.err
// CHECK: cucc: cublasSgemm: the pointer to an operand is null
// CHECK: cucc: cublasSscal: 0x0 is not the address of device memory
#include "statuses.h"

#include <cmath>
#include <cublasLt.h>
#include <cublas_v2.h>

static cublasHandle_t h;
constexpr auto N = CUBLAS_OP_N, T = CUBLAS_OP_T;
static const float zero = 0, one = 1, two = 2;

static void helpers() {
  float host[16] = {1, 2, 3, 4, 5, 6}, *x = upload();
  int version;
  STATUS(cublasGetVersion(nullptr, &version) + version);
  STATUS(cublasCreate(nullptr));
  STATUS(cublasDestroy(nullptr));
  STATUS(cublasGetStream(h, nullptr));
  STATUS(cublasSetPointerMode(h, cublasPointerMode_t(2)));
  STATUS(cublasSetMathMode(h, cublasMath_t(32)));
  STATUS(cublasSetSmCountTarget(h, 9999));
  STATUS(cublasSetVector(-1, 4, host, 1, x, 1));
  STATUS(cublasSetVector(2, 4, host, 0, x, 1));
  STATUS(cublasSetVector(2, 4, host, 1, host + 8, 1));
  STATUS(cublasSetMatrix(-1, 2, 4, host, 2, x, 2));
  STATUS(cublasSetMatrix(3, 2, 4, host, 2, x, 3));
  STATUS(cudaGetLastError());
  STATUS(cublasSetMatrix(2, 2, 4, host, 3, x, 4));
  STATUS(cublasGetVectorAsync_64(3, 4, x, 2, host + 6, 3, nullptr) + cudaDeviceSynchronize());
  show("strided copies", host, 14);
}

static void specialValues() {
  float *x = upload({NAN, INFINITY, -1}), *nans = upload({NAN, NAN, NAN, NAN}),
        *y = upload({1, 2, 3, 4});
  cublasSscal(h, 3, &zero, x, 1);
  show("scaled by zero", x, 3);
  cublasSaxpy(h, 4, &zero, nans, 1, y, 1);
  cublasSgemm(h, N, N, 2, 2, 2, &zero, nans, 2, nans, 2, &two, y, 2);
  cublasSgemv(h, N, 2, 2, &zero, nans, 2, nans, 1, &two, y, 1);
  cublasSgemv(h, N, 2, 0, &one, nans, 2, nans, 1, &two, y, 1);
  cublasSgeam(h, N, N, 2, 2, &zero, nans, 2, &two, y, 2, y, 2);
  show("NaN with no weight", y, 4);
  x = upload(std::vector<double>(10, NAN));
  cublasSgemv(h, T, 2, 2, &one, y, 2, y, 1, &zero, x, 1);
  cublasSsymv(h, CUBLAS_FILL_MODE_LOWER, 2, &one, y, 2, y, 1, &zero, x + 2, 1);
  cublasSgbmv(h, N, 2, 2, 0, 0, &one, y, 2, y, 1, &zero, x + 4, 1);
  cublasSsymm(h, CUBLAS_SIDE_LEFT, CUBLAS_FILL_MODE_LOWER, 2, 2, &one, y, 2, y, 2, &zero, x + 6, 2);
  show("over NaN", x, 10);
  for (float *values : {upload({NAN, 1, 3, 0.5}), upload({1, INFINITY, NAN}), nans}) {
    int indices[2];
    cublasIsamax(h, 4, values, 1, indices);
    cublasIsamin(h, 4, values, 1, indices + 1);
    show("extremes among NaN", indices, 2);
  }
  STATUS(cublasSdot(h, 4, y, 0, y, 1, x));
  show("a host's result on the device", x, 1);
}

static void rotations() {
  for (std::vector<float> v : {std::vector<float>{3, 4}, {-4, 3}, {0, 0}, {0, -2}, {3, -3}}) {
    v.resize(4);
    cublasSrotg(h, &v[0], &v[1], &v[2], &v[3]);
    show("rotg", v.data(), 4);
  }
  for (double real : {3, 0}) {
    cuDoubleComplex v[4] = {{real, real}, {1, -2}};
    cublasZrotg(h, &v[0], &v[1], &v[2].x, &v[3]);
    show("complex rotg", &v[0].x, 8);
  }
  cublasSetPointerMode(h, CUBLAS_POINTER_MODE_DEVICE);
  for (double *v : {upload<double>({2, 3, 4, 1}), upload<double>({2, 3, 1, 4}),
                    upload<double>({2, 3, 1, 0}), upload<double>({-1, 3, 1, 1})}) {
    cublasDrotmg(h, v, v + 1, v + 2, v + 3, v + 4);
    show("rotmg", v, 9);
  }
  cublasSetPointerMode(h, CUBLAS_POINTER_MODE_HOST);
}

static void factorisations() {
  int *infos = upload<int>(), *pivots = upload<int>(), info;
  float *a = upload({1, 2, 4, 2, 4, 8, 1, 1, 2}), **as = pointerTo(a), **cs = pointerTo(upload());
  cublasSgetrfBatched(h, 3, as, 3, pivots, infos, 1);
  show("singular LU", a, 9);
  show("its pivots", pivots, 3);
  cublasSgetriBatched(h, 3, as, 3, pivots, cs, 3, infos + 1, 1);
  cublasSgetrfBatched(h, 2, pointerTo(upload({0, 1, 1, 0})), 2, nullptr, infos + 2, 1);
  cublasSmatinvBatched(h, 2, pointerTo(upload({1, 2, 2, 4})), 2, cs, 2, infos + 3, 1);
  cublasSgelsBatched(h, N, 2, 2, 1, pointerTo(upload({1, 1, 0, 0})), 2, cs, 2, &info, infos + 4, 1);
  show("infos", infos, 5);
  STATUS(cublasSmatinvBatched(h, 33, as, 33, cs, 33, infos, 1));
  STATUS((cublasSgetrsBatched(h, N, 2, 1, as, 2, pivots, cs, 1, &info, 1), info));
  STATUS((cublasSgelsBatched(h, N, 2, 2, -1, as, 2, cs, 2, &info, infos, 1), info));
}

static void products() {
  float *x = upload({1, 2, 3, 4, 5, 6, 7, 8}), *y = upload();
  STATUS(cublasSgemm(h, N, N, 2, 2, 2, &one, nullptr, 2, x, 2, &zero, y, 2));
  STATUS(cublasSgemm(h, N, N, 2, 2, 2, nullptr, x, 2, x, 2, &zero, y, 2));
  STATUS(cublasSgeam(h, N, N, 2, 2, &two, y, 2, &zero, nullptr, 2, y, 2));
  STATUS(cublasSgeam(h, T, N, 2, 2, &two, y, 2, &zero, x, 2, y, 2));
  STATUS(cublasDotEx(h, 2, x, CUDA_R_16F, 1, x, CUDA_R_32F, 1, y, CUDA_R_32F, CUDA_R_32F));
  const int alpha = 1000000, beta = 3;
  int8_t *bytes = upload<int8_t>({127, 127, 127, 127, 1});
  int *sums = upload<int>({1, 2000000000, 1, 1});
  const auto integers = [&](int lda, int algo) {
    return cublasGemmEx(h, T, N, 4, 1, 4, &alpha, bytes, CUDA_R_8I, lda, bytes, CUDA_R_8I, 4, &beta,
                        sums, CUDA_R_32I, 4, CUDA_R_32I, cublasGemmAlgo_t(algo));
  };
  STATUS(integers(5, -1));
  STATUS(integers(4, 24));
  STATUS(integers(4, -1));
  show("integers wrap around", sums, 4);

  const cublasOperation_t operations[] = {N, T};
  const int sizes[] = {2, 1}, counts[] = {1, 2}, leading[] = {2, 2};
  const float alphas[] = {1, 10}, betas[] = {0, 0};
  float *host[] = {x, x + 4, x + 5, y, y + 4, y + 5},
        **pointers = reinterpret_cast<float **>(upload());
  cudaMemcpy(pointers, host, sizeof host, cudaMemcpyHostToDevice);
  STATUS(cublasSgemmGroupedBatched(h, operations, operations, sizes, sizes, sizes, alphas, pointers,
                                   leading, pointers, leading, betas, pointers + 3, leading, 2,
                                   counts));
  show("groups", y, 6);
  __half *halves = upload<__half>({1, 2, 3, 4});
  STATUS(
      cublasHSSgemvStridedBatched(h, T, 2, 1, &two, halves, 2, 2, halves, 1, 0, &zero, y, 1, 1, 2));
  show("halves times vectors", y, 2);
}

/// An 8 by 4 by 4 product in float, until it is changed. Its handle is cuBLAS's.
struct Matmul {
  Matmul(cudaDataType type = CUDA_R_32F, cublasComputeType_t compute = CUBLAS_COMPUTE_32F,
         int m = 8) {
    cublasLtMatmulDescCreate(&operation, compute, CUDA_R_32F);
    set(CUBLASLT_MATMUL_DESC_TRANSA, T);
    for (int i = 0; i < 4; ++i)
      cublasLtMatrixLayoutCreate(&layouts[i], type, i < 2 ? 4 : m, i ? 4 : m, i < 2 ? 4 : m);
  }
  template <class Value> Matmul &set(cublasLtMatmulDescAttributes_t attribute, Value value) {
    cublasLtMatmulDescSetAttribute(operation, attribute, &value, sizeof value);
    return *this;
  }
  template <class Value>
  Matmul &set(int operand, cublasLtMatrixLayoutAttribute_t attribute, Value value) {
    cublasLtMatrixLayoutSetAttribute(layouts[operand], attribute, &value, sizeof value);
    return *this;
  }
  Matmul &with(int operand, void *array) { return arrays[operand] = array, *this; }
  Matmul &ending(int epilogue, void *bias, void *auxiliary = nullptr, int64_t ld = 0) {
    set(CUBLASLT_MATMUL_DESC_EPILOGUE, epilogue).set(CUBLASLT_MATMUL_DESC_BIAS_POINTER, bias);
    return set(CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_POINTER, auxiliary)
        .set(CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_LD, ld);
  }
  int run(const float *alpha = &one, const float *beta = &zero) {
    return cublasLtMatmul(cublasLtHandle_t(h), operation, alpha, arrays[0], layouts[0], arrays[1],
                          layouts[1], beta, arrays[2], layouts[2], arrays[3], layouts[3], nullptr,
                          upload(), 16384, nullptr);
  }

  cublasLtMatmulDesc_t operation;
  cublasLtMatrixLayout_t layouts[4];
  void *arrays[4] = {upload(), upload(), upload(), upload()};
};

static void light() {
  float *x = upload();
  size_t bytes = 0;
  STATUS(
      cublasLtMatmulDescSetAttribute(Matmul().operation, CUBLASLT_MATMUL_DESC_TRANSA, &bytes, 8));
  STATUS(cublasLtMatmulDescGetAttribute(Matmul().operation, CUBLASLT_MATMUL_DESC_BIAS_POINTER,
                                        nullptr, 0, &bytes) +
         bytes);
  STATUS(cublasLtMatmulDescDestroy(nullptr));
  STATUS(Matmul().with(0, nullptr).run());
  STATUS(Matmul().with(2, nullptr).run());
  STATUS(Matmul().with(2, nullptr).run(&one, &one));
  STATUS(Matmul().set(0, CUBLASLT_MATRIX_LAYOUT_LD, 3l).run());
  STATUS(Matmul().set(1, CUBLASLT_MATRIX_LAYOUT_ROWS, 3l).run());
  STATUS(Matmul().set(1, CUBLASLT_MATRIX_LAYOUT_BATCH_COUNT, 2).run());
  STATUS(Matmul().set(2, CUBLASLT_MATRIX_LAYOUT_TYPE, CUDA_R_16F).run());
  STATUS(Matmul().set(CUBLASLT_MATMUL_DESC_SCALE_TYPE, CUDA_R_64F).run());
  STATUS(Matmul().set(CUBLASLT_MATMUL_DESC_FILL_MODE, 0).run());
  STATUS(Matmul().set(CUBLASLT_MATMUL_DESC_A_SCALE_POINTER, x).run());
  STATUS(Matmul().ending(CUBLASLT_EPILOGUE_BIAS, nullptr).run());
  STATUS(Matmul().ending(CUBLASLT_EPILOGUE_RELU, x).run());
  STATUS(Matmul().ending(CUBLASLT_EPILOGUE_RELU_AUX, nullptr, x, 8).run());

  uint8_t *mask = upload<uint8_t>();
  Matmul()
      .with(0, upload({1, 0, 0, 0, -1, 0, 0, 0, NAN}))
      .with(1, upload({1}))
      .with(3, x)
      .ending(CUBLASLT_EPILOGUE_RELU_AUX, nullptr, mask, 128)
      .run();
  show("ReLU", x, 4);
  show("its mask", mask, 1);
  int8_t *rounded = upload<int8_t>();
  const float half = 0.5;
  Matmul(CUDA_R_8I, CUBLAS_COMPUTE_32I, 16)
      .with(0, upload<int8_t>(
                   {1, 0, 0, 0, 3, 0, 0, 0, -5, 0, 0, 0, 127, 127, 127, 0, -128, -128, -128}))
      .with(1, upload<int8_t>({1, 1, 1}))
      .with(3, rounded)
      .ending(CUBLASLT_EPILOGUE_BIAS, upload({0, 10}))
      .run(&half);
  show("rounded and saturated", rounded, 5);
}

static void failures() {
  float *x = upload(), result;
  cudaStream_t stream;
  cudaGraph_t graph;
  cudaStreamCreate(&stream);
  cublasSetStream(h, stream);
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  STATUS(cublasSdot(h, 3, x, 1, x, 1, &result));
  STATUS(cublasSscal(h, 3, &two, x, 1));
  STATUS(cudaStreamEndCapture(stream, &graph));
  cudaGetLastError();

  cublasHandle_t other;
  STATUS(cublasSscal(h, 2, &two, nullptr, 1));
  STATUS(cudaDeviceSynchronize());
  STATUS(cublasSscal(h, 2, &two, x, 1));
  STATUS(cublasCreate(&other));
  STATUS(cublasDestroy(h));
}

int main() {
  cublasCreate(&h);
  helpers();
  specialValues();
  rotations();
  factorisations();
  products();
  light();
  failures();
}
