// Each cuBLAS routine's result on small integers, and what it does when one argument is changed.
// A routine has a line: a checksum for each of its types, then a word for each argument that is
// changed in the first. Sizes become -1, 0 and 1, and options 2, 3 and 9.
// A letter stands for each outcome:
//   w  wrote    .  succeeded without writing    V  invalid value    S  not supported
// RUN: cucc %s -lcublas -o %t && %t 2> %t.err | diff %S/cublas_arguments.expected -
#include <cmath>
#include <cstdio>
#include <cstring>
#include <cublas_v2.h>
#include <cuda_runtime.h>
#include <functional>
#include <string>
#include <unistd.h>
#include <vector>

constexpr int kReals = 1024, kOperands = 3;
static cublasHandle_t handle;
static char *device;
static FILE *out;
// Two scalars and a result.
alignas(16) static double host[3][6];

struct Argument {
  enum Kind { Size, Option, Fixed } kind;
  long value;
  Argument(int size) : kind(Size), value(size) {}
  Argument(Kind kind, long value) : kind(kind), value(value) {}
};
using Arguments = std::vector<Argument>;

struct Routine {
  template <class... P>
  Routine(bool isDouble, cublasStatus_t (*function)(cublasHandle_t, P...))
      : isDouble(isDouble), call([function](const Arguments &arguments) {
          const Argument *next = arguments.data();
          return Caller{function, P((next++)->value)...}.status;
        }) {}
  // Braces evaluate the arguments in order.
  struct Caller {
    template <class... P>
    Caller(cublasStatus_t (*function)(cublasHandle_t, P...), P... arguments)
        : status(function(handle, arguments...)) {}
    cublasStatus_t status;
  };
  bool isDouble;
  std::function<cublasStatus_t(const Arguments &)> call;
};

template <class Real>
static char run(const Routine &routine, const Arguments &arguments, double &checksum) {
  std::vector<Real> before(kOperands * kReals * 8 / sizeof(Real)), after(before.size());
  for (size_t i = 0; i < before.size(); ++i)
    before[i] = int(i * i / 3 + i / 7) % 5 + 1 - (i % 3 ? 0 : 7);
  const Real scalars[3][5] = {{2, -1, 3, 1, 2}, {-1, 3, 2, -2, 1}, {7, 7}};
  memset(host, 0, sizeof host);
  for (int i = 0; i < 3; ++i)
    memcpy(host[i], scalars[i], sizeof scalars[i]);
  cudaMemcpy(device, before.data(), before.size() * sizeof(Real), cudaMemcpyHostToDevice);
  const cublasStatus_t status = routine.call(arguments);
  if (cudaMemcpy(after.data(), device, after.size() * sizeof(Real), cudaMemcpyDeviceToHost))
    return '!';
  checksum = 0;
  for (size_t i = 0; i < before.size(); ++i)
    checksum += (after[i] - before[i]) * double(i % 13 + 1);
  for (int i = 0; i < 2; ++i)
    checksum += (reinterpret_cast<Real *>(host[2])[i] - scalars[2][i]) * (i + 1);
  if (!status)
    return before == after ? '.' : 'w';
  if (before != after)
    return '?';
  return status == CUBLAS_STATUS_INVALID_VALUE   ? 'V'
         : status == CUBLAS_STATUS_NOT_SUPPORTED ? 'S'
                                                 : 'a' + status;
}

static void show(const char *name, const std::vector<Routine> &routines, Arguments arguments) {
  double checksum;
  const auto outcome = [&](const Routine &routine) {
    return (routine.isDouble ? run<double> : run<float>)(routine, arguments, checksum);
  };
  fprintf(out, "%s:", name);
  for (const Routine &routine : routines) {
    const char letter = outcome(routine);
    // Off the halves, which some results are near.
    fprintf(out, " %c%.0f", letter, checksum + 0.23);
  }
  fprintf(out, " |");
  for (Argument &argument : arguments) {
    const long kept = argument.value;
    const std::vector<long> changes[] = {{-1, 0, 1}, {2, 3, 9}, {}};
    std::string word;
    for (long change : changes[argument.kind]) {
      argument.value = change;
      word += outcome(routines.front());
    }
    argument.value = kept;
    fprintf(out, word.empty() ? "" : " %s", word.c_str());
  }
  fprintf(out, "\n");
  fflush(out);
}

#define PAIR(single, twice, name)                                                                  \
  {false, cublas##single##name}, { true, cublas##twice##name }
#define REAL(name, ...) show(#name, {PAIR(S, D, name)}, {__VA_ARGS__})
#define COMPLEX(name, ...) show(#name, {PAIR(C, Z, name)}, {__VA_ARGS__})
#define ALL(name, ...) show(#name, {PAIR(S, D, name), PAIR(C, Z, name)}, {__VA_ARGS__})

template <class T> static Argument fixed(T value) { return {Argument::Fixed, long(value)}; }
template <class T> static Argument uploaded(std::vector<T> values) {
  T *copy;
  cudaMalloc(&copy, values.size() * sizeof(T));
  cudaMemcpy(copy, values.data(), values.size() * sizeof(T), cudaMemcpyHostToDevice);
  return fixed(copy);
}

int main() {
  // NVIDIA's library complains on stdout.
  out = fdopen(dup(1), "w");
  dup2(2, 1);
  cublasCreate(&handle);
  cudaMalloc(&device, kOperands * kReals * 8);
  const auto operand = [](int index) { return device + (index * kReals + 128) * 8; };
  const auto batch = [&](int i) { return uploaded<char *>({operand(i), operand(i) + 2048}); };
  const Argument a = fixed(operand(0)), b = fixed(operand(1)), c = fixed(operand(2));
  const Argument as = batch(0), bs = batch(1), cs = batch(2), stride = fixed(64);
  const Argument alpha = fixed(host[0]), beta = fixed(host[1]), result = fixed(host[2]);
  int ignored;
  const Argument info = fixed(&ignored);
  // No transposition, lower, left or not unit; and the opposite.
  const Argument o0{Argument::Option, 0}, o1{Argument::Option, 1};
  const Argument pivots = uploaded<int>({2, 3, 3, 1, 3, 3}),
                 integers = uploaded(std::vector<int>(64)), infos = uploaded<int>({0, 0});

  ALL(scal, 3, alpha, a, 2);
  show("real scal", {PAIR(Cs, Zd, scal)}, {3, alpha, a, 2});
  ALL(axpy, 3, alpha, a, 2, b, -3);
  ALL(copy, 3, a, 2, b, -3);
  ALL(swap, 3, a, 2, b, -3);
  ALL(rot, 3, a, 2, b, -3, alpha, beta);
  show("real rot", {PAIR(Cs, Zd, rot)}, {3, a, 2, b, -3, alpha, beta});
  REAL(rotm, 3, a, 2, b, -3, beta);
  REAL(dot, 3, a, 2, b, -3, result);
  COMPLEX(dotu, 3, a, 2, b, -3, result);
  COMPLEX(dotc, 3, a, 2, b, -3, result);
  show("nrm2", {PAIR(S, D, nrm2), PAIR(Sc, Dz, nrm2)}, {3, a, 2, result});
  show("asum", {PAIR(S, D, asum), PAIR(Sc, Dz, asum)}, {3, a, 2, result});
  show("amax", {PAIR(Is, Id, amax), PAIR(Ic, Iz, amax)}, {3, a, 2, result});

  ALL(gemv, fixed(1), 3, 2, alpha, a, 4, b, 2, beta, c, fixed(-3));
  ALL(gbmv, o0, 4, 3, 1, 2, alpha, a, 5, b, 2, beta, c, -3);
  ALL(symv, o0, 3, alpha, a, 4, b, 2, beta, c, -3);
  COMPLEX(hemv, o1, 3, alpha, a, 4, b, 2, beta, c, -3);
  REAL(sbmv, o0, 3, 1, alpha, a, 4, b, 2, beta, c, -3);
  COMPLEX(hbmv, o1, 3, 1, alpha, a, 4, b, 2, beta, c, -3);
  REAL(spmv, o0, 3, alpha, a, b, 2, beta, c, -3);
  COMPLEX(hpmv, o1, 3, alpha, a, b, 2, beta, c, -3);
  ALL(trmv, o0, o1, o0, 3, a, 4, b, -2);
  ALL(trsv, o1, o0, o0, 3, a, 4, b, -2);
  ALL(tbmv, o1, o1, o1, 3, 1, a, 4, b, -2);
  ALL(tbsv, o0, o0, o1, 3, 1, a, 4, b, -2);
  ALL(tpmv, o0, o0, o0, 3, a, b, -2);
  ALL(tpsv, o1, o1, o0, 3, a, b, -2);
  REAL(ger, 3, 2, alpha, a, 2, b, -3, c, 4);
  COMPLEX(geru, 3, 2, alpha, a, 2, b, -3, c, 4);
  COMPLEX(gerc, 3, 2, alpha, a, 2, b, -3, c, 4);
  ALL(syr, o0, 3, alpha, a, -2, c, 4);
  COMPLEX(her, o1, 3, alpha, a, -2, c, 4);
  REAL(spr, o0, 3, alpha, a, -2, c);
  COMPLEX(hpr, o1, 3, alpha, a, -2, c);
  ALL(syr2, o0, 3, alpha, a, 2, b, -3, c, 4);
  COMPLEX(her2, o1, 3, alpha, a, 2, b, -3, c, 4);
  REAL(spr2, o0, 3, alpha, a, 2, b, -3, c);
  COMPLEX(hpr2, o1, 3, alpha, a, 2, b, -3, c);
  ALL(gemvBatched, fixed(0), 3, 2, alpha, as, 4, bs, fixed(2), beta, cs, fixed(3), fixed(2));
  ALL(gemvStridedBatched, fixed(1), 3, 2, alpha, a, 4, stride, b, -2, stride, beta, c, 3, stride,
      fixed(2));

  ALL(gemm, o0, o1, 3, 2, 4, alpha, a, 4, b, 5, beta, c, 4);
  COMPLEX(gemm3m, o1, o0, 3, 2, 4, alpha, a, 4, b, 5, beta, c, 4);
  ALL(gemmBatched, o0, o1, 3, 2, 4, alpha, as, 4, bs, 5, beta, cs, 4, 2);
  ALL(gemmStridedBatched, o1, o1, 3, 2, 4, alpha, a, 4, stride, b, 5, stride, beta, c, 4, stride,
      2);
  ALL(symm, o0, o1, 3, 2, alpha, a, 4, b, 5, beta, c, 4);
  COMPLEX(hemm, o1, o0, 3, 2, alpha, a, 4, b, 5, beta, c, 4);
  ALL(syrk, o0, o1, 3, 2, alpha, a, 4, beta, c, 4);
  COMPLEX(herk, o1, o0, 3, 2, alpha, a, 4, beta, c, 4);
  ALL(syr2k, o1, o1, 3, 2, alpha, a, 4, b, 5, beta, c, 4);
  COMPLEX(her2k, o0, o0, 3, 2, alpha, a, 4, b, 5, beta, c, 4);
  ALL(syrkx, o0, o0, 3, 2, alpha, a, 4, b, 5, beta, c, 4);
  COMPLEX(herkx, o1, o0, 3, 2, alpha, a, 4, b, 5, beta, c, 4);
  ALL(trmm, o0, o1, o1, o0, 3, 2, alpha, a, 4, b, 5, c, 4);
  ALL(trsm, o1, o0, o0, o0, 3, 2, alpha, a, 4, b, 5);
  ALL(trsmBatched, o0, o0, o1, o1, 3, 2, alpha, as, fixed(4), bs, 5, 2);
  ALL(geam, o1, o0, 3, 2, alpha, a, 4, beta, b, 5, c, 4);
  ALL(dgmm, o0, 3, 2, a, 4, b, -2, c, 4);
  ALL(dgmm, o1, 3, 2, a, 4, b, 2, c, 4);
  ALL(tpttr, o0, 3, a, c, 4);
  ALL(trttp, o1, 3, a, 4, c);

  ALL(getrfBatched, 3, as, 4, integers, infos, 2);
  ALL(getrfBatched, 3, as, 4, fixed(0), infos, 2);
  ALL(getrsBatched, o1, 3, 2, as, 4, fixed(0), bs, 5, info, fixed(2));
  ALL(getriBatched, 3, as, 4, fixed(0), cs, 5, infos, 2);
  ALL(matinvBatched, 3, as, 4, cs, 5, infos, 2);
  ALL(geqrfBatched, 3, 2, as, 4, cs, info, 2);
  ALL(gelsBatched, o0, 3, 2, 2, as, 4, cs, 5, info, infos, 2);
  ALL(getrsBatched, o0, 3, 2, as, 4, pivots, bs, 5, info, fixed(2));
  ALL(getriBatched, 3, as, 4, pivots, cs, 5, infos, 2);
}
