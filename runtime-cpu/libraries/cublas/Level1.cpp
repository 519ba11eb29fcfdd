// Routines on vectors. They work on chunks of a fixed length, so that narrow types can be converted
// in the cache, and so that sums are accurate and do not depend on the number of threads.
#include "runtime-cpu/libraries/cublas/Routines.h"

#include <algorithm>
#include <cstring>
#include <numeric>
#include <vector>

namespace cucc::cublas {
namespace {

/// In elements. A chunk of floats fits in the first-level cache.
constexpr Size kChunk = 8192;

/// Presents up to `kLength` elements of a vector in its work type, by a copy if it has another.
template <Size kLength = kChunk> class InWorkType {
public:
  explicit InWorkType(const Matrix &original) : original(original), view(original) {
    if (const Type type = workTypeOf(original.type()); type != original.type()) {
      view = Matrix::dense(buffer, original.rows);
      copy(original, view);
    }
  }
  void storeBack() const {
    if (view.type() != original.type())
      copy(view, original);
  }

  const Matrix original;
  Matrix view;

private:
  alignas(64) float buffer[kLength];
};

template <class Body> void forEachChunk(const Matrix &x, const Body &body) {
  library::parallelFor(divideUp(x.rows, kChunk), costOfStreaming(2 * kChunk, x.type()),
                       [&](Size begin, Size end) {
                         for (Size chunk = begin; chunk < end; ++chunk)
                           body(chunk * kChunk);
                       });
}

/// Submits `work(x, y)`. As on a GPU, a null vector is found only when the work runs.
template <class Work> void submit(const Call &call, const Use &x, const Use &y, Work work) {
  call.submitWork([=] {
    x.operand.declare(x.access);
    y.operand.declare(y.access);
    work(x.operand.shape, y.operand.shape);
  });
}

/// Calls `body(x, y)` for each pair of chunks in the work type, and stores its changes back.
template <class Body>
void update(const Matrix &x, const Matrix &y, bool changesX, const Body &body) {
  forEachChunk(x, [&](Size start) {
    const InWorkType xs(x.rowsFrom(start, kChunk)), ys(y.rowsFrom(start, kChunk));
    body(xs.view, ys.view);
    if (changesX)
      xs.storeBack();
    ys.storeBack();
  });
}

/// Calls `routine(n, x, incx, y, incy, more...)`, which changes both vectors, on each pair of
/// chunks.
template <class... More>
void updateBoth(Routine routine, const Matrix &x, const Matrix &y, const More &...more) {
  update(x, y, true, [&](const Matrix &xs, const Matrix &ys) {
    invoke(routine, xs.type(), xs.rows, xs, xs.rowStride, ys, ys.rowStride, more...);
  });
}

/// Folds `ofChunk(start)`, from left to right.
template <class Value, class OfChunk, class Fold>
Value reduce(const Matrix &x, Value initial, const OfChunk &ofChunk, const Fold &fold) {
  if (x.rows <= kChunk)
    return x.rows > 0 ? fold(initial, ofChunk(0)) : initial;
  std::vector<Value> values(divideUp(x.rows, kChunk));
  forEachChunk(x, [&](Size start) { values[start / kChunk] = ofChunk(start); });
  return std::accumulate(values.begin(), values.end(), initial, fold);
}

/// Submits `work(x, y)`, which fills the `bytes` at `result`.
template <class Work>
void submitReduction(const Call &call, const Matrix &x, const Matrix &y, void *result, size_t bytes,
                     Work work) {
  requireValid(result, "the pointer to the result is null");
  submit(call.withResult(), in(x), in(y), [=](const Matrix &xs, const Matrix &ys) {
    if (call.hasScalarsOnDevice)
      library::writes({result, bytes});
    work(xs, ys);
  });
}

/// The routines that take one vector treat it as empty unless its increment is positive.
Matrix forwardVector(Pointer x, Size n, Size increment) {
  return anyVector(x, increment > 0 ? n : 0, increment);
}

template <class Fold>
void norm(Routine routine, const Call &call, const Matrix &vector, Pointer result, Fold fold) {
  submitReduction(call, vector, {}, result.address, sizeOf(result.type),
                  [=](const Matrix &x, const Matrix &) {
                    const auto ofChunk = [&](Size start) {
                      const InWorkType xs(x.rowsFrom(start, kChunk));
                      return withWorkType(xs.view.type(), [&]<class T>(T) -> double {
                        return invoke<decltype(std::real(T()))>(
                            routine, xs.view.type(), xs.view.rows, xs.view, xs.view.rowStride);
                      });
                    };
                    store(result, reduce(x, 0.0, ofChunk, fold));
                  });
}

struct Candidate {
  double score;
  Size index;
};

/// Finds the first element for which `sign * (|re| + |im|)` is greatest. BLAS leaves open what a
/// NaN does here, and a GPU skips it.
template <class T> Candidate bestOf(const Matrix &x, int sign) {
  using Real = decltype(std::real(T()));
  constexpr Size kLanes = 32;
  Real scores[kChunk + kLanes], lanes[kLanes];
  const T *elements = x.origin.as<T>();
  for (Size i = 0; i < x.rows; ++i) {
    const T element = elements[i * x.rowStride];
    scores[i] = sign * (std::abs(std::real(element)) + std::abs(std::imag(element)));
  }
  std::fill_n(scores + x.rows, kLanes, -INFINITY);
  std::ranges::fill(lanes, -INFINITY);
  for (Size i = 0; i < x.rows; i += kLanes)
    for (Size lane = 0; lane < kLanes; ++lane)
      lanes[lane] = std::max(lanes[lane], scores[i + lane]);
  const Real best = std::ranges::max(lanes);
  const Size index = std::find(scores, scores + x.rows, best) - scores;
  return {best, index < x.rows ? index : 0};
}

/// Runs `routine` on a few scalars, wherever the pointer mode says that they are.
template <class... Operands>
void onScalars(Routine routine, const Call &call, Type type, const Operands &...operands) {
  const auto work = [=](const auto &...batches) {
    [&](const auto &...working) {
      invoke(routine, workTypeOf(type), working.view...);
      (working.storeBack(), ...);
    }(InWorkType<5>(batches.shape)...);
  };
  if (call.hasScalarsOnDevice)
    return call.submit(work, out(operands)...);
  (deref(operands.origin.address), ...);
  work(Batch(operands)...);
}

} // namespace

void scal(const Call &call, Size n, Pointer alpha, Pointer x, Size incx) {
  submit(call, out(forwardVector(x, n, incx)), in({}),
         [weight = call.scalar(alpha)](const Matrix &all, const Matrix &) {
           const Number factor = weight;
           // OpenBLAS would turn a NaN into zero when the factor is zero.
           forEachChunk(all, [&](Size start) {
             const InWorkType xs(all.rowsFrom(start, kChunk));
             withWorkType(xs.view.type(), [&]<class T>(T) {
               const auto scale = [elements = xs.view.origin.template as<T>(), count = xs.view.rows,
                                   stride = xs.view.rowStride](auto by) {
                 for (Size i = 0; i < count; ++i)
                   elements[i * stride] *= by;
               };
               if (factor.imag() == 0)
                 scale(std::real(narrowTo<T>(factor)));
               else
                 scale(narrowTo<T>(factor));
             });
             xs.storeBack();
           });
         });
}

void axpy(const Call &call, Size n, Pointer alpha, Pointer x, Size incx, Pointer y, Size incy) {
  submit(call, in(anyVector(x, n, incx)), out(anyVector(y, n, incy)),
         [weight = call.scalar(alpha)](const Matrix &from, const Matrix &to) {
           update(from, to, false, [factor = Number(weight)](const Matrix &xs, const Matrix &ys) {
             invoke(Routine::axpy, xs.type(), xs.rows, factor, xs, xs.rowStride, ys, ys.rowStride);
           });
         });
}

void copyVector(const Call &call, Size n, Pointer x, Size incx, Pointer y, Size incy) {
  submit(call, in(anyVector(x, n, incx)), out(anyVector(y, n, incy)),
         [](const Matrix &from, const Matrix &to) {
           forEachChunk(from, [&](Size start) {
             copy(from.rowsFrom(start, kChunk), to.rowsFrom(start, kChunk));
           });
         });
}

void swapVectors(const Call &call, Size n, Pointer x, Size incx, Pointer y, Size incy) {
  submit(call, out(anyVector(x, n, incx)), out(anyVector(y, n, incy)),
         [](const Matrix &xs, const Matrix &ys) { updateBoth(Routine::swap, xs, ys); });
}

void rot(const Call &call, Size n, Pointer x, Size incx, Pointer y, Size incy, Pointer c,
         Pointer s) {
  const Routine routine = isComplex(s.type) ? Routine::rot : Routine::realRot;
  submit(call, out(anyVector(x, n, incx)), out(anyVector(y, n, incy)),
         [routine, cosine = call.scalar(c), sine = call.scalar(s)](const Matrix &xs,
                                                                   const Matrix &ys) {
           updateBoth(routine, xs, ys, Number(cosine), Number(sine));
         });
}

void rotm(const Call &call, Size n, Pointer x, Size incx, Pointer y, Size incy, Pointer param) {
  std::array<Scalar, 5> scalars;
  for (size_t i = 0; i < scalars.size(); ++i)
    scalars[i] = call.scalar(param + i);
  submit(call, out(anyVector(x, n, incx)), out(anyVector(y, n, incy)),
         [scalars](const Matrix &xs, const Matrix &ys) {
           double room[5];
           const Pointer values(room, workTypeOf(xs.type()));
           for (size_t i = 0; i < scalars.size(); ++i)
             store(values + i, scalars[i]);
           updateBoth(Routine::rotm, xs, ys, values);
         });
}

void rotg(const Call &call, Pointer a, Pointer b, Pointer c, Pointer s) {
  onScalars(Routine::rotg, call, a.type, Matrix::dense(a, 1), Matrix::dense(b, 1),
            Matrix::dense(c, 1), Matrix::dense(s, 1));
}

void rotmg(const Call &call, Pointer d1, Pointer d2, Pointer x1, Pointer y1, Pointer param) {
  onScalars(Routine::rotmg, call, d1.type, Matrix::dense(d1, 1), Matrix::dense(d2, 1),
            Matrix::dense(x1, 1), Matrix::dense(y1, 1), Matrix::dense(param, 5));
}

void dot(const Call &call, Routine routine, Size n, Pointer first, Size incx, Pointer second,
         Size incy, Pointer result) {
  submitReduction(call, anyVector(first, n, incx), anyVector(second, n, incy), result.address,
                  sizeOf(result.type), [=](const Matrix &x, const Matrix &y) {
                    const auto ofChunk = [&](Size start) {
                      const InWorkType xs(x.rowsFrom(start, kChunk)), ys(y.rowsFrom(start, kChunk));
                      return withWorkType(xs.view.type(), [&]<class T>(T) {
                        return Number(invoke<T>(routine, xs.view.type(), xs.view.rows, xs.view,
                                                xs.view.rowStride, ys.view, ys.view.rowStride));
                      });
                    };
                    store(result, reduce(x, Number(), ofChunk, std::plus()));
                  });
}

void nrm2(const Call &call, Size n, Pointer x, Size incx, Pointer result) {
  norm(Routine::nrm2, call, forwardVector(x, n, incx), result,
       [](double a, double b) { return std::hypot(a, b); });
}

void asum(const Call &call, Size n, Pointer x, Size incx, Pointer result) {
  norm(Routine::asum, call, forwardVector(x, n, incx), result, std::plus());
}

void extreme(const Call &call, Extreme sign, Size n, Pointer vector, Size incx, Index result) {
  submitReduction(call, forwardVector(vector, n, incx), {}, result.address, result.bytes,
                  [=](const Matrix &x, const Matrix &) {
                    const auto ofChunk = [&](Size start) {
                      const InWorkType xs(x.rowsFrom(start, kChunk));
                      const Candidate best = withWorkType(
                          xs.view.type(), [&]<class T>(T) { return bestOf<T>(xs.view, sign); });
                      return Candidate{best.score, start + best.index + 1};
                    };
                    const Size index =
                        reduce(x, Candidate{0, 0}, ofChunk, [](Candidate earlier, Candidate later) {
                          return !earlier.index || later.score > earlier.score ? later : earlier;
                        }).index;
                    memcpy(result.address, &index, result.bytes);
                  });
}

} // namespace cucc::cublas
