// Each row is the least time of a call and the wait for it, through cucc and for what it is
// compared with. Both work on the same managed memory, and take turns.
#include <cblas.h>
#include <chrono>
#include <cstdio>
#include <cublasLt.h>
#include <cublas_v2.h>
#include <cufft.h>
#include <fftw3.h>
#include <functional>
#include <string>
#include <thread>
#include <vector>

using Clock = std::chrono::steady_clock;
using Work = std::function<void()>;

constexpr size_t kElements = size_t(1) << 26;
constexpr auto kN = CUBLAS_OP_N, kT = CUBLAS_OP_T;
static const float kOne = 1, kZero = 0;
static std::string wanted;
static cublasHandle_t handle;
static float *a, *b, *c;

static double leastMicroseconds(const Work &work) {
  // The other side's threads spin for a while before they sleep.
  std::this_thread::sleep_for(std::chrono::milliseconds(40));
  double least = 1e300;
  const auto end = Clock::now() + std::chrono::milliseconds(60);
  for (int round = 0; round < 2 || Clock::now() < end; ++round) {
    const auto start = Clock::now();
    work();
    least =
        std::min(least, std::chrono::duration<double, std::micro>(Clock::now() - start).count());
  }
  return least;
}

static Work awaited(const Work &work) {
  return [work] {
    work();
    if (cudaDeviceSynchronize())
      exit(1);
  };
}

static bool isWanted(const std::string &name) { return name.find(wanted) != std::string::npos; }

/// The time of `others` is the sum of theirs.
static void row(const std::string &name, const Work &ours, const char *comparedWith,
                const std::vector<Work> &others) {
  if (!isWanted(name))
    return;
  double own = 1e300, other = 1e300;
  for (int turn = 0; turn < 2; ++turn) {
    own = std::min(own, leastMicroseconds(awaited(ours)));
    double sum = 0;
    for (const Work &part : others)
      sum += leastMicroseconds(part);
    other = std::min(other, sum);
  }
  printf("| %s | %.2f | %s | %.2f | %.2f |\n", name.c_str(), own, comparedWith, other, own / other);
  fflush(stdout);
}

static std::string text(const std::vector<int> &sizes) {
  std::string joined;
  for (int size : sizes)
    joined += (joined.empty() ? " " : "x") + std::to_string(size);
  return joined;
}

static Work sgemm(int m, int n, int k, cublasOperation_t operation = kN) {
  return [=] {
    cublasSgemm(handle, operation, kN, m, n, k, &kOne, a, operation ? k : m, b, k, &kZero, c, m);
  };
}

static void directSgemm(int m, int n, int k, size_t offset = 0) {
  cblas_sgemm(CblasColMajor, CblasNoTrans, CblasNoTrans, m, n, k, 1, a + offset, m, b + offset, k,
              0, c + offset, m);
}

static void beside(const std::string &name, const Work &ours, const Work &direct) {
  row(name, ours, "OpenBLAS", {direct});
}

static void blas() {
  for (const std::vector<int> &s : {std::vector{8, 8, 8},
                                    {256, 256, 256},
                                    {1000, 1000, 1000},
                                    {2048, 2048, 2048},
                                    {3072, 256, 768}})
    beside("sgemm" + text(s), sgemm(s[0], s[1], s[2]), [&] { directSgemm(s[0], s[1], s[2]); });
  auto *x = reinterpret_cast<double *>(a), *y = reinterpret_cast<double *>(c);
  const double one = 1, zero = 0;
  beside(
      "dgemm 1500x1500x1500",
      [&] {
        cublasDgemm(handle, kT, kN, 1500, 1500, 1500, &one, x, 1500, x, 1500, &zero, y, 1500);
      },
      [&] {
        cblas_dgemm(CblasColMajor, CblasTrans, CblasNoTrans, 1500, 1500, 1500, 1, x, 1500, x, 1500,
                    0, y, 1500);
      });
  for (int n : {1000, 8000})
    for (auto operation : {kN, kT})
      beside((operation ? "sgemv, transposed," : "sgemv") + text({n, n}),
             [&] { cublasSgemv(handle, operation, n, n, &kOne, a, n, b, 1, &kZero, c, 1); },
             [&] {
               cblas_sgemv(CblasColMajor, operation ? CblasTrans : CblasNoTrans, n, n, 1, a, n, b,
                           1, 0, c, 1);
             });
  beside(
      "ssyrk 1500x1500",
      [] {
        cublasSsyrk(handle, CUBLAS_FILL_MODE_LOWER, kN, 1500, 1500, &kOne, a, 1500, &kZero, c,
                    1500);
      },
      [] {
        cblas_ssyrk(CblasColMajor, CblasLower, CblasNoTrans, 1500, 1500, 1, a, 1500, 0, c, 1500);
      });
  for (int n : {64, 1 << 24}) {
    float result;
    beside(
        "saxpy" + text({n}), [&] { cublasSaxpy(handle, n, &kOne, a, 1, c, 1); },
        [&] { cblas_saxpy(n, 1, a, 1, c, 1); });
    beside(
        "sdot" + text({n}), [&] { cublasSdot(handle, n, a, 1, b, 1, &result); },
        [&] { cblas_sdot(n, a, 1, b, 1); });
  }
}

static void batches() {
  const int threads = openblas_get_num_threads();
  openblas_set_num_threads(1);
  for (int n : {4, 8, 16, 32, 64}) {
    const int count = 40000 / n, stride = n * n;
    row("batch of " + std::to_string(count) + " sgemm" + text({n, n, n}),
        [&] {
          cublasSgemmStridedBatched(handle, kN, kN, n, n, n, &kOne, a, n, stride, b, n, stride,
                                    &kZero, c, n, stride, count);
        },
        "a serial loop", {[&] {
          for (int i = 0; i < count; ++i)
            directSgemm(n, n, n, size_t(i) * stride);
        }});
  }
  openblas_set_num_threads(threads);
}

static void narrowTypes() {
  for (const std::vector<int> &s :
       {std::vector{128, 128, 128}, {1500, 1500, 1500}, {4096, 8, 4096}})
    for (const cudaDataType type : {CUDA_R_16F, CUDA_R_16BF, CUDA_R_8I}) {
      const int m = s[0], n = s[1], k = s[2], one = 1;
      const bool isInteger = type == CUDA_R_8I;
      row((isInteger            ? "int8 gemm"
           : type == CUDA_R_16F ? "half gemm"
                                : "bf16 gemm") +
              text(s),
          [&] {
            cublasGemmEx(handle, kT, kN, m, n, k,
                         isInteger ? static_cast<const void *>(&one) : &kOne, a, type, k, b, type,
                         k, &kZero, c, isInteger ? CUDA_R_32I : type, m,
                         isInteger ? CUBLAS_COMPUTE_32I : CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT);
          },
          "cublasSgemm", {awaited(sgemm(m, n, k, kT))});
    }
}

static void epilogue(int m, int n, int k) {
  cublasLtMatmulDescOpaque_t operation;
  cublasLtMatrixLayoutOpaque_t left, right, result;
  const cublasLtEpilogue_t kind = CUBLASLT_EPILOGUE_GELU_BIAS;
  cublasLtMatmulDescInit(&operation, CUBLAS_COMPUTE_32F, CUDA_R_32F);
  cublasLtMatmulDescSetAttribute(&operation, CUBLASLT_MATMUL_DESC_EPILOGUE, &kind, sizeof kind);
  cublasLtMatmulDescSetAttribute(&operation, CUBLASLT_MATMUL_DESC_BIAS_POINTER, &b, sizeof b);
  cublasLtMatrixLayoutInit(&left, CUDA_R_32F, m, k, m);
  cublasLtMatrixLayoutInit(&right, CUDA_R_32F, k, n, k);
  cublasLtMatrixLayoutInit(&result, CUDA_R_32F, m, n, m);
  row("cublasLtMatmul with bias and GELU" + text({m, n, k}),
      [&] {
        cublasLtMatmul(cublasLtHandle_t(handle), &operation, &kOne, a, &left, b, &right, &kZero, c,
                       &result, c, &result, nullptr, nullptr, 0, nullptr);
      },
      "cublasSgemm", {awaited(sgemm(m, n, k))});
}

__global__ void rectify(float *values) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  values[i] = fmaxf(values[i], 0);
}

static void alternation() {
  for (int n : {128, 512}) {
    const Work kernel = [=] { rectify<<<n * n / 256, 256>>>(c); }, product = sgemm(n, n, n);
    const auto repeated = [](const std::vector<Work> &steps) {
      return awaited([=] {
        for (int round = 0; round < 20; ++round)
          for (const Work &step : steps)
            step();
      });
    };
    row("20 of a kernel, then sgemm" + text({n, n, n}), repeated({kernel, product}), "the parts",
        {repeated({kernel}), repeated({product})});
  }
}

static void fft(std::vector<int> n, int count, cufftType type = CUFFT_C2C, bool isInPlace = false) {
  const std::string name = std::string("FFT ") + (type == CUFFT_C2C ? "C2C" : "R2C") +
                           (count > 1 ? ", " + std::to_string(count) + " of" : "") + text(n) +
                           (isInPlace ? ", in place" : "");
  if (!isWanted(name))
    return;
  int size = 1;
  for (int length : n)
    size *= length;
  // In place, values would soon overflow, so they are zeros.
  float *input = isInPlace ? c : a;
  auto *from = reinterpret_cast<fftwf_complex *>(input), *to = reinterpret_cast<fftwf_complex *>(c);
  cufftHandle plan;
  cufftPlanMany(&plan, n.size(), n.data(), nullptr, 1, 0, nullptr, 1, 0, type, count);
  fftwf_plan_with_nthreads(size * count < 4096 ? 1 : openblas_get_num_threads());
  for (const unsigned effort : {FFTW_ESTIMATE, FFTW_MEASURE}) {
    const fftwf_plan direct =
        type == CUFFT_C2C
            ? fftwf_plan_many_dft(n.size(), n.data(), count, from, nullptr, 1, size, to, nullptr, 1,
                                  size, FFTW_FORWARD, effort)
            : fftwf_plan_many_dft_r2c(n.size(), n.data(), count, input, nullptr, 1, size, to,
                                      nullptr, 1, size / n.back() * (n.back() / 2 + 1), effort);
    std::fill_n(input, 2 * size_t(size) * count, isInPlace ? 0 : 1);
    row(name,
        [&] {
          cufftExecC2C(plan, reinterpret_cast<cufftComplex *>(input),
                       reinterpret_cast<cufftComplex *>(c), CUFFT_FORWARD);
        },
        effort == FFTW_MEASURE ? "FFTW, measured for 1.5 s" : "FFTW, estimated",
        {[&] { fftwf_execute(direct); }});
    fftwf_destroy_plan(direct);
  }
  fftwf_forget_wisdom();
  cufftDestroy(plan);
}

int main(int count, char **arguments) {
  wanted = count > 1 ? arguments[1] : "";
  for (float **array : {&a, &b, &c}) {
    cudaMallocManaged(array, kElements * sizeof(float));
    // Ordinary values, also when they are read as any other type.
    memset(*array, 0x3c, kElements * sizeof(float));
  }
  cublasCreate(&handle);
  fftwf_init_threads();
  fftwf_set_timelimit(1.5);
  printf("| Call | cucc, µs | Beside | µs | Ratio |\n| --- | ---: | --- | ---: | ---: |\n");
  blas();
  batches();
  narrowTypes();
  epilogue(3072, 256, 768);
  alternation();
  fft({64}, 1);
  fft({1024}, 4096);
  fft({1024}, 4096, CUFFT_C2C, true);
  fft({1 << 22}, 1);
  fft({1 << 22}, 1, CUFFT_R2C);
  fft({1000, 1000}, 1, CUFFT_R2C);
  fft({2048, 2048}, 1);
  fft({32, 32}, 2048);
  fft({128, 128, 128}, 1, CUFFT_C2C, true);
}
