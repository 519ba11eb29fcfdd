// cuBLASLt against plain loops: each epilogue, over types, orders, transposes, batches and sizes.
// RUN: cucc -O1 -Xcompiler -fcx-limited-range -I %support %s -lcublasLt -o %t
// RUN: CUCC_THREADS=3 %t | FileCheck %s
// CHECK: {{[1-9][0-9][0-9][0-9]+}} checks passed
#include "matrices.h"

#include <cublasLt.h>

static cublasLtHandle_t handle;

/// A batch of matrices that stand side by side in `all`.
struct Operand {
  Operand(cudaDataType type, const Plain &all, int count, bool byRows, int multiple = 1)
      : rows(all.rows), columns(all.columns / count),
        ld(((byRows ? columns : rows) / multiple + between(1, 2)) * multiple),
        stride(ld * (byRows ? rows : columns)),
        stored(
            type, all,
            [byRows, this](long i, long j) {
              return j / columns * stride + (byRows ? i * ld + j % columns : i + j % columns * ld);
            },
            ld) {
    CALL(cublasLtMatrixLayoutInit(&layout, type, rows, columns, ld));
    set(CUBLASLT_MATRIX_LAYOUT_ORDER, int(byRows));
    set(CUBLASLT_MATRIX_LAYOUT_BATCH_COUNT, count);
    set(CUBLASLT_MATRIX_LAYOUT_STRIDED_BATCH_OFFSET, stride);
  }
  template <class T> void set(cublasLtMatrixLayoutAttribute_t attribute, T value) {
    CALL(cublasLtMatrixLayoutSetAttribute(&layout, attribute, &value, sizeof value));
  }
  Plain operator[](int index) const {
    return {rows, columns, [&](int i, int j) { return stored.plain(i, index * columns + j); }};
  }

  const int rows, columns;
  const long ld, stride;
  const Stored stored;
  mutable cublasLtMatrixLayoutOpaque_t layout;
};

static Operand anyOperand(cudaDataType type, int rows, int columns, int count,
                          cublasOperation_t operation, bool byRows) {
  if (operation != CUBLAS_OP_N)
    std::swap(rows, columns);
  return {type, Plain::any(type, rows, columns * count), count, byRows};
}

static double gelu(double x) {
  return x / 2 * (1 + tanh(sqrt(2 / M_PI) * (x + 0.044715 * x * x * x)));
}

static void matmul(cudaDataType factors, cudaDataType type, cublasLtEpilogue_t epilogue,
                   int round) {
  const auto [m, n, k] = Sizes(round);
  const int count = round < 6 ? 1 : between(1, 3);
  const bool isPlain = epilogue == CUBLASLT_EPILOGUE_DEFAULT, isDouble = type == CUDA_R_64F;
  const bool sumsA = epilogue == CUBLASLT_EPILOGUE_BGRADA,
             sumsB = epilogue == CUBLASLT_EPILOGUE_BGRADB, sumsD = epilogue & 16;
  const bool adds = epilogue & CUBLASLT_EPILOGUE_BIAS, hasAuxiliary = epilogue & 128,
             hasMask = epilogue & (2 | 8);
  const auto left = sumsA || sumsB ? CUBLAS_OP_N : cublasOperation_t(between(0, 1)),
             right = sumsB ? CUBLAS_OP_T : cublasOperation_t(between(0, 1));
  const bool byRows = isPlain && between(0, 1);
  const Operand a = anyOperand(factors, m, k, count, left, isPlain && between(0, 1)),
                b = anyOperand(factors, k, n, count, right, isPlain && between(0, 1));
  const Operand c = anyOperand(type, m, n, count, CUBLAS_OP_N, byRows),
                apart = anyOperand(type, m, n, count, CUBLAS_OP_N, byRows),
                &d = between(0, 1) ? c : apart;
  const Stored bias = Stored::matrix(type, Plain::any(type, sumsB ? n : m, count), 8);
  const Operand inputs(type, Plain::any(type, m, n * count), count, false, 8);
  const Operand mask(CUDA_R_8I,
                     Plain((m + 7) / 8, n * count, [](int, int) { return between(-128, 127); }),
                     count, false, 16);

  const cudaDataType scale = isDouble || isComplex(type) ? type : CUDA_R_32F;
  cublasLtMatmulDesc_t operation;
  CALL(cublasLtMatmulDescCreate(&operation, isDouble ? CUBLAS_COMPUTE_64F : CUBLAS_COMPUTE_32F,
                                scale));
  const auto set = [&](cublasLtMatmulDescAttributes_t attribute, auto value) {
    CALL(cublasLtMatmulDescSetAttribute(operation, attribute, &value, sizeof value));
  };
  set(CUBLASLT_MATMUL_DESC_TRANSA, left);
  set(CUBLASLT_MATMUL_DESC_TRANSB, right);
  set(CUBLASLT_MATMUL_DESC_EPILOGUE, epilogue);
  if (adds || sumsA || sumsB || sumsD) {
    set(CUBLASLT_MATMUL_DESC_BIAS_POINTER, static_cast<void *>(bias));
    set(CUBLASLT_MATMUL_DESC_BIAS_BATCH_STRIDE, long(bias.step));
  }
  if (hasAuxiliary) {
    set(CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_POINTER,
        static_cast<void *>((hasMask ? mask : inputs).stored));
    set(CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_LD, hasMask ? 8 * mask.ld : inputs.ld);
    set(CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_BATCH_STRIDE, hasMask ? 8 * mask.stride : inputs.stride);
  }
  cublasLtMatmulPreferenceOpaque_t preference;
  cublasLtMatmulHeuristicResult_t found;
  int algorithms = 0;
  static void *workspace;
  constexpr size_t kWorkspaceBytes = 1 << 22;
  if (!workspace)
    cudaMalloc(&workspace, kWorkspaceBytes);
  CALL(cublasLtMatmulPreferenceInit(&preference));
  CALL(cublasLtMatmulPreferenceSetAttribute(&preference, CUBLASLT_MATMUL_PREF_MAX_WORKSPACE_BYTES,
                                            &kWorkspaceBytes, sizeof(size_t)));
  CALL(cublasLtMatmulAlgoGetHeuristic(handle, operation, &a.layout, &b.layout, &c.layout, &d.layout,
                                      &preference, 1, &found, &algorithms));
  expect(algorithms == 1);
  const Scalar alpha(scale, between(1, 4) / 8.0), beta(scale);
  CALL(cublasLtMatmul(handle, operation, alpha, a.stored, &a.layout, b.stored, &b.layout, beta,
                      c.stored, &c.layout, d.stored, &d.layout, &found.algo, workspace,
                      kWorkspaceBytes, nullptr));
  CALL(cublasLtMatmulDescDestroy(operation));

  std::vector<Plain> products, summed;
  for (int i = 0; i < count; ++i)
    products.push_back(a[i].after(left) * b[i].after(right) * alpha.value);
  const Plain linear = c.stored.plain.map([&](Number old, int i, int j) {
    return products[j / n](i, j % n) + beta.value * old + (adds ? bias.plain(i, j / n) : 0);
  });
  const auto bitOf = [](const Plain &bytes, int i, int j) {
    return int(bytes(i / 8, j).real()) >> i % 8 & 1;
  };
  const Plain result = linear.map([&](Number value, int i, int j) -> Number {
    const double x = value.real(), input = inputs.stored.plain(i, j).real();
    return epilogue & 2    ? std::max(x, 0.0)
           : epilogue & 32 ? gelu(x)
           : epilogue & 8  ? x * bitOf(mask.stored.plain, i, j)
           : epilogue & 64 ? x * (gelu(input + 1e-6) - gelu(input - 1e-6)) / 2e-6
                           : value;
  });
  const double tolerance = !(epilogue & (32 | 64)) ? 0
                           : type == CUDA_R_16BF   ? 1e-2
                           : type == CUDA_R_16F    ? 2e-3
                           : isDouble              ? 1e-7
                                                   : 1e-4;
  d.stored.holds(result, tolerance);
  if (hasAuxiliary && epilogue & 32)
    inputs.stored.holds(linear);
  if (hasAuxiliary && epilogue & 2) {
    const Plain bytes = mask.stored.read();
    expect(linear.map([&](Number x, int i, int j) {
                   return bitOf(bytes, i, j) != (x.real() >= 0);
                 }).elements == (linear * 0).elements,
           "mask");
  }
  if (!sumsA && !sumsB && !sumsD)
    return;
  for (int index = 0; index < count; ++index) {
    const Plain terms = sumsA ? a[index]
                        : sumsB
                            ? b[index]
                            : Plain(m, n, [&](int i, int j) { return result(i, index * n + j); });
    summed.push_back(terms * Plain(terms.columns, 1, [](int, int) { return 1; }));
  }
  bias.holds(bias.plain.map([&](Number, int i, int j) { return summed[j](i); }),
             sumsD ? (type == factors && type != CUDA_R_32F ? 0.3 : 1e-3) : 0);
}

static void transform(cudaDataType from, cudaDataType to, int round) {
  const auto [m, n, k] = Sizes(round);
  const int count = between(1, 2);
  const auto operation = cublasOperation_t(between(0, 1));
  const Operand a = anyOperand(from, m, n, count, operation, between(0, 1)),
                b = anyOperand(from, m, n, count, CUBLAS_OP_N, between(0, 1)),
                c = anyOperand(to, m, n, count, CUBLAS_OP_N, between(0, 1));
  cublasLtMatrixTransformDescOpaque_t descriptor;
  CALL(cublasLtMatrixTransformDescInit(&descriptor, CUDA_R_32F));
  CALL(cublasLtMatrixTransformDescSetAttribute(&descriptor, CUBLASLT_MATRIX_TRANSFORM_DESC_TRANSA,
                                               &operation, sizeof operation));
  const Scalar alpha(CUDA_R_32F), beta(CUDA_R_32F);
  CALL(cublasLtMatrixTransform(handle, &descriptor, alpha, a.stored, &a.layout, beta, b.stored,
                               &b.layout, c.stored, &c.layout, nullptr));
  const Plain firsts[] = {a[0].after(operation), a[count - 1].after(operation)};
  c.stored.holds(b.stored.plain.map([&](Number second, int i, int j) {
    return alpha.value * firsts[j / n](i, j % n) + beta.value * second;
  }));
}

int main() {
  CALL(cublasLtCreate(&handle));
  const cudaDataType types[][2] = {{CUDA_R_32F, CUDA_R_32F},
                                   {CUDA_R_64F, CUDA_R_64F},
                                   {CUDA_R_16F, CUDA_R_16F},
                                   {CUDA_R_16BF, CUDA_R_16BF},
                                   {CUDA_R_16F, CUDA_R_32F}};
  for (int round = 0; round < 20; ++round) {
    for (int epilogue : {1, 2, 4, 6, 32, 36, 130, 134, 136, 152, 160, 164, 192, 208, 256, 512}) {
      const cudaDataType *chosen = types[between(0, 4)];
      matmul(chosen[0], chosen[1], cublasLtEpilogue_t(epilogue), round);
    }
    matmul(CUDA_C_32F, CUDA_C_32F, CUBLASLT_EPILOGUE_DEFAULT, round);
    transform(CUDA_R_32F, round % 2 ? CUDA_R_32F : CUDA_R_16F, round);
  }
  printf("%d checks passed\n", checks);
}
