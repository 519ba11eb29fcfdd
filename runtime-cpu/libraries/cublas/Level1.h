// Routines on vectors. They work on chunks of a fixed length, so that narrow types can be converted
// in the cache, and so that sums are accurate and do not depend on the number of threads.
#pragma once

#include "runtime-cpu/libraries/blas/OpenBlas.h"
#include "runtime-cpu/libraries/cublas/Operands.h"

#include <algorithm>
#include <cstring>
#include <numeric>
#include <vector>

namespace cucc::cublas {

/// The number of elements in a chunk. A chunk of floats fits in the L1 cache.
constexpr Size kChunk = 8192;

/// A view of a vector of up to `kLength` elements in its work type. A vector of another type is
/// converted into a buffer, and storeBack() converts it back.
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
  library::parallelForEach(divideUp(x.rows, kChunk), costOfStreaming(2 * kChunk, x.type()),
                           [&](Size chunk) { body(chunk * kChunk); });
}

/// Submits `work(x, y)`. As on a GPU, a null vector is not refused by the call, and is detected
/// only when the work runs.
template <class Work> void submitOn(const Call &call, const Use &x, const Use &y, Work work) {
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

/// Calls `ofChunk(T(), xs, ys, start)` for each pair of chunks, converted to the work type T, and
/// combines the results from left to right with `fold`. `y` may be empty.
template <class Value, class OfChunk, class Fold>
Value reduce(const Matrix &x, const Matrix &y, const OfChunk &ofChunk, const Fold &fold) {
  const auto valueAt = [&](Size start) {
    const InWorkType xs(x.rowsFrom(start, kChunk)), ys(y.rowsFrom(y.isEmpty() ? 0 : start, kChunk));
    return withWorkType(xs.view.type(),
                        [&](auto zero) -> Value { return ofChunk(zero, xs.view, ys.view, start); });
  };
  if (x.rows <= kChunk)
    return x.rows > 0 ? fold(Value(), valueAt(0)) : Value();
  std::vector<Value> values(divideUp(x.rows, kChunk));
  forEachChunk(x, [&](Size start) { values[start / kChunk] = valueAt(start); });
  return std::accumulate(values.begin(), values.end(), Value(), fold);
}

/// Submits `work()`, which reads `x` and `y`, and fills `result`.
template <class Work>
void submitReduction(const Call &call, const Matrix &x, const Matrix &y, library::Region result,
                     Work work) {
  requireValid(result.start, "the pointer to the result is null");
  submitOn(call.withResult(), in(x), in(y), [=](const Matrix &, const Matrix &) {
    if (call.hasScalarsOnDevice)
      library::writes(result);
    work();
  });
}

/// The routines that take one vector treat it as empty unless its increment is positive.
inline Matrix forwardVector(Pointer x, Size n, Size increment) {
  return anyVector(x, increment > 0 ? n : 0, increment);
}

template <class Fold>
void norm(Routine routine, const Call &call, const Matrix &x, Pointer result, Fold fold) {
  const auto ofChunk = [=]<class T>(T, const Matrix &xs, const Matrix &, Size) {
    return invoke<decltype(std::real(T()))>(routine, xs.type(), xs.rows, xs, xs.rowStride);
  };
  submitReduction(call, x, {}, {result.address, size_t(sizeOf(result.type))},
                  [=] { store(result, reduce<double>(x, {}, ofChunk, fold)); });
}

struct Candidate {
  double score;
  Size index;
};

/// Finds the first element for which `sign * (|re| + |im|)` is greatest. BLAS does not specify how
/// NaNs are treated, so we skip them as a GPU does.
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

/// Runs `routine` on a few scalars: in the stream if the pointer mode puts them on the device, and
/// otherwise immediately.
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

inline void scal(const Call &call, Size n, Pointer alpha, Pointer x, Size incx) {
  submitOn(call, out(forwardVector(x, n, incx)), in({}),
           [weight = call.scalar(alpha)](const Matrix &all, const Matrix &) {
             const Number factor = weight;
             // We avoid OpenBLAS's scal, which turns a NaN into zero when the factor is zero.
             forEachChunk(all, [&](Size start) {
               const InWorkType xs(all.rowsFrom(start, kChunk));
               withWorkType(xs.view.type(), [&]<class T>(T) {
                 const auto scale = [elements = xs.view.origin.template as<T>(),
                                     count = xs.view.rows, stride = xs.view.rowStride](auto by) {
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

inline void axpy(const Call &call, Size n, Pointer alpha, Pointer x, Size incx, Pointer y,
                 Size incy) {
  submitOn(call, in(anyVector(x, n, incx)), out(anyVector(y, n, incy)),
           [weight = call.scalar(alpha)](const Matrix &from, const Matrix &to) {
             update(from, to, false, [factor = Number(weight)](const Matrix &xs, const Matrix &ys) {
               invoke(Routine::axpy, xs.type(), xs.rows, factor, xs, xs.rowStride, ys,
                      ys.rowStride);
             });
           });
}

inline void copyVector(const Call &call, Size n, Pointer x, Size incx, Pointer y, Size incy) {
  submitOn(call, in(anyVector(x, n, incx)), out(anyVector(y, n, incy)),
           [](const Matrix &from, const Matrix &to) {
             forEachChunk(from, [&](Size start) {
               copy(from.rowsFrom(start, kChunk), to.rowsFrom(start, kChunk));
             });
           });
}

inline void swapVectors(const Call &call, Size n, Pointer x, Size incx, Pointer y, Size incy) {
  submitOn(call, out(anyVector(x, n, incx)), out(anyVector(y, n, incy)),
           [](const Matrix &xs, const Matrix &ys) { updateBoth(Routine::swap, xs, ys); });
}

inline void rot(const Call &call, Size n, Pointer x, Size incx, Pointer y, Size incy, Pointer c,
                Pointer s) {
  const Routine routine = isComplex(s.type) ? Routine::rot : Routine::realRot;
  submitOn(call, out(anyVector(x, n, incx)), out(anyVector(y, n, incy)),
           [routine, cosine = call.scalar(c), sine = call.scalar(s)](const Matrix &xs,
                                                                     const Matrix &ys) {
             updateBoth(routine, xs, ys, Number(cosine), Number(sine));
           });
}

inline void rotm(const Call &call, Size n, Pointer x, Size incx, Pointer y, Size incy,
                 Pointer param) {
  std::array<Scalar, 5> scalars;
  for (size_t i = 0; i < scalars.size(); ++i)
    scalars[i] = call.scalar(param + i);
  submitOn(call, out(anyVector(x, n, incx)), out(anyVector(y, n, incy)),
           [scalars](const Matrix &xs, const Matrix &ys) {
             double room[5];
             const Pointer values(room, workTypeOf(xs.type()));
             for (size_t i = 0; i < scalars.size(); ++i)
               store(values + i, scalars[i]);
             updateBoth(Routine::rotm, xs, ys, values);
           });
}

inline void rotg(const Call &call, Pointer a, Pointer b, Pointer c, Pointer s) {
  onScalars(Routine::rotg, call, a.type, Matrix::dense(a, 1), Matrix::dense(b, 1),
            Matrix::dense(c, 1), Matrix::dense(s, 1));
}

inline void rotmg(const Call &call, Pointer d1, Pointer d2, Pointer x1, Pointer y1, Pointer param) {
  onScalars(Routine::rotmg, call, d1.type, Matrix::dense(d1, 1), Matrix::dense(d2, 1),
            Matrix::dense(x1, 1), Matrix::dense(y1, 1), Matrix::dense(param, 5));
}

inline void dot(const Call &call, Routine routine, Size n, Pointer first, Size incx, Pointer second,
                Size incy, Pointer result) {
  const Matrix x = anyVector(first, n, incx), y = anyVector(second, n, incy);
  const auto ofChunk = [=]<class T>(T, const Matrix &xs, const Matrix &ys, Size) {
    return Number(invoke<T>(routine, xs.type(), xs.rows, xs, xs.rowStride, ys, ys.rowStride));
  };
  submitReduction(call, x, y, {result.address, size_t(sizeOf(result.type))},
                  [=] { store(result, reduce<Number>(x, y, ofChunk, std::plus())); });
}
constexpr auto dotu = variant<dot, Routine::dotu>;
constexpr auto dotc = variant<dot, Routine::dotc>;

inline void nrm2(const Call &call, Size n, Pointer x, Size incx, Pointer result) {
  norm(Routine::nrm2, call, forwardVector(x, n, incx), result,
       [](double a, double b) { return std::hypot(a, b); });
}

inline void asum(const Call &call, Size n, Pointer x, Size incx, Pointer result) {
  norm(Routine::asum, call, forwardVector(x, n, incx), result, std::plus());
}

/// The destination for the result of amax or amin, which is a 32-bit or a 64-bit integer.
struct Index {
  Index(int *narrow) : address(narrow), bytes(sizeof(int)) {}
  Index(int64_t *wide) : address(wide), bytes(sizeof(int64_t)) {}

  void *address;
  size_t bytes;
};

enum Extreme { kSmallest = -1, kLargest = 1 };

inline void extreme(const Call &call, Extreme sign, Size n, Pointer vector, Size incx,
                    Index result) {
  const Matrix x = forwardVector(vector, n, incx);
  const auto ofChunk = [=]<class T>(T, const Matrix &xs, const Matrix &, Size start) {
    const Candidate best = bestOf<T>(xs, sign);
    return Candidate{best.score, start + best.index + 1};
  };
  const auto better = [](Candidate earlier, Candidate later) {
    return !earlier.index || later.score > earlier.score ? later : earlier;
  };
  submitReduction(call, x, {}, {result.address, result.bytes}, [=] {
    const Size index = reduce<Candidate>(x, {}, ofChunk, better).index;
    memcpy(result.address, &index, result.bytes);
  });
}
constexpr auto amax = variant<extreme, kLargest>;
constexpr auto amin = variant<extreme, kSmallest>;

} // namespace cucc::cublas
