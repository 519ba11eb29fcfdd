#include "runtime-cpu/libraries/cufft/Fftw.h"

#include "runtime-cpu/submit/LibraryCalls.h"

#include <fftw3.h>
#include <mutex>

namespace cucc::cufft {
namespace {

/// Serialises the creation and destruction of plans. Only the execution of plans is thread-safe in
/// FFTW.
std::mutex plannerMutex;

/// Runs FFTW's parallel jobs on the runtime's threads, in place of FFTW's own.
void runJobs(void *(*job)(char *), char *states, size_t stateBytes, int count, void *) {
  constexpr double kWorthAThread = 1e5;
  library::parallelForEach(count, kWorthAThread, [&](Size i) { job(states + i * stateBytes); });
}

#define CUCC_PRECISION(Name, Real, fftw)                                                           \
  struct Name {                                                                                    \
    using Complex = fftw##_complex;                                                                \
    static void *plan(const LineTransforms::Shape &shape, const fftw##_iodim64 &line,              \
                      const fftw##_iodim64 &lines, void *from, void *to) {                         \
      static std::once_flag started;                                                               \
      std::call_once(started, [] {                                                                 \
        fftw##_init_threads();                                                                     \
        fftw##_threads_set_callback(runJobs, nullptr);                                             \
      });                                                                                          \
      fftw##_plan_with_nthreads(shape.threads);                                                    \
      const unsigned flags = FFTW_ESTIMATE | (from == to ? 0 : FFTW_PRESERVE_INPUT);               \
      if (shape.kind == Kind::RealToComplex)                                                       \
        return fftw##_plan_guru64_dft_r2c(1, &line, 1, &lines, static_cast<Real *>(from),          \
                                          static_cast<Complex *>(to), flags);                      \
      if (shape.kind == Kind::ComplexToReal)                                                       \
        return fftw##_plan_guru64_dft_c2r(1, &line, 1, &lines, static_cast<Complex *>(from),       \
                                          static_cast<Real *>(to), flags);                         \
      return fftw##_plan_guru64_dft(1, &line, 1, &lines, static_cast<Complex *>(from),             \
                                    static_cast<Complex *>(to), shape.sign, flags);                \
    }                                                                                              \
    static void run(void *plan, Kind kind, void *from, void *to) {                                 \
      if (kind == Kind::RealToComplex)                                                             \
        fftw##_execute_dft_r2c(fftw##_plan(plan), static_cast<Real *>(from),                       \
                               static_cast<Complex *>(to));                                        \
      else if (kind == Kind::ComplexToReal)                                                        \
        fftw##_execute_dft_c2r(fftw##_plan(plan), static_cast<Complex *>(from),                    \
                               static_cast<Real *>(to));                                           \
      else                                                                                         \
        fftw##_execute_dft(fftw##_plan(plan), static_cast<Complex *>(from),                        \
                           static_cast<Complex *>(to));                                            \
    }                                                                                              \
    static void destroy(void *plan) { fftw##_destroy_plan(fftw##_plan(plan)); }                    \
  };
CUCC_PRECISION(Single, float, fftwf)
CUCC_PRECISION(Double, double, fftw)

size_t alignmentClassOf(const void *pointer) {
  return reinterpret_cast<uintptr_t>(pointer) / 4 % 4;
}

} // namespace

LineTransforms::~LineTransforms() {
  const std::lock_guard lock(plannerMutex);
  for (const auto &byCount : plans)
    for (const auto &byInput : byCount)
      for (void *plan : byInput)
        (shape.isDouble ? Double::destroy : Single::destroy)(plan);
}

void *LineTransforms::planFor(Size lines, void *from, void *to) const {
  std::atomic<void *> &plan =
      plans[lines != shape.lines][alignmentClassOf(from)][alignmentClassOf(to)];
  if (plan)
    return plan;
  const std::lock_guard lock(plannerMutex);
  if (!plan)
    plan = (shape.isDouble ? Double::plan : Single::plan)(
        shape, {shape.length, shape.from.stride, shape.to.stride},
        {lines, shape.from.distance, shape.to.distance}, from, to);
  if (!plan)
    throw std::bad_alloc();
  return plan;
}

void LineTransforms::prepare(bool isInPlace) const {
  alignas(16) char unused[2][16];
  planFor(shape.lines, unused[0], unused[!isInPlace]);
}

void LineTransforms::run(Size lines, void *from, void *to) const {
  (shape.isDouble ? Double::run : Single::run)(planFor(lines, from, to), shape.kind, from, to);
}

} // namespace cucc::cufft
