// cuFFT against plain sums, over kinds, precisions, ranks, sizes, layouts and placements.
// RUN: cucc -O1 -Xcompiler -fcx-limited-range -I %support %s -lcufft -o %t
// RUN: CUCC_THREADS=2 %t | FileCheck %s
// RUN: CUCC_THREADS=5 %t | FileCheck %s
// CHECK: {{[1-9][0-9][0-9][0-9]+}} checks passed
#include "matrices.h"

#include <array>
#include <cufftXt.h>

/// The batch, then three dimensions, of which the leading ones are 1 in a lower rank.
using Index = std::array<long, 4>;
enum Kind { kComplex, kForward, kBackward };

template <class Visitor> static void forEach(const Index &lengths, Visitor visit) {
  for (long b = 0; b < lengths[0]; ++b)
    for (long x = 0; x < lengths[1]; ++x)
      for (long y = 0; y < lengths[2]; ++y)
        for (long z = 0; z < lengths[3]; ++z)
          visit(Index{b, x, y, z});
}

struct Array {
  long offsetOf(const Index &at) const {
    return at[0] * distance + ((at[1] * embedding[1] + at[2]) * embedding[2] + at[3]) * stride;
  }
  long parts() const { return isReal ? 1 : 2; }
  long reals() const {
    return (lengths[0] * distance + embedding[0] * embedding[1] * embedding[2] * stride) * parts();
  }
  Number get(const std::vector<Number> &memory, const Index &at) const {
    const long first = offsetOf(at) * parts();
    return {memory[first].real(), isReal ? 0 : memory[first + 1].real()};
  }
  void set(std::vector<Number> &memory, const Index &at, Number value) const {
    for (long part = 0; part < parts(); ++part)
      memory[offsetOf(at) * parts() + part] = part ? value.imag() : value.real();
  }

  bool isReal;
  Index lengths;
  long long embedding[3], stride, distance;
};

/// Batches are packed, padded or interleaved.
static Array layOut(bool isReal, Index lengths, bool isPacked, bool isPadded) {
  Array array{isReal,
              lengths,
              {lengths[1], lengths[2], isPadded ? lengths[3] / 2 * 2 + 2 : lengths[3]},
              1,
              0};
  for (long long &length : array.embedding)
    length += isPacked || length == 1 ? 0 : between(0, 2);
  const bool isInterleaved = !isPacked && between(0, 2) == 0;
  array.stride = isPacked ? 1 : isInterleaved ? lengths[0] : between(1, 2);
  array.distance =
      isInterleaved ? 1
                    : array.embedding[0] * array.embedding[1] * array.embedding[2] * array.stride +
                          (isPacked ? 0 : between(0, 3));
  return array;
}

/// By Cooley and Tukey's step while the length is even, and by the definition after that.
static std::vector<Number> transformed(const std::vector<Number> &line, int sign) {
  const size_t n = line.size();
  std::vector<Number> result(n), roots(n), halves[2];
  for (size_t k = 0; k < n; ++k)
    roots[k] = k ? roots[k - 1] * (k == 1 ? std::polar(1.0, sign * 2 * M_PI / n) : roots[1]) : 1;
  if (n % 2 || n <= 8) {
    for (size_t k = 0; k < n; ++k)
      for (size_t j = 0; j < n; ++j)
        result[k] += line[j] * roots[j * k % n];
    return result;
  }
  for (size_t j = 0; j < n; ++j)
    halves[j % 2].push_back(line[j]);
  const std::vector<Number> even = transformed(halves[0], sign), odd = transformed(halves[1], sign);
  for (size_t k = 0; k < n; ++k)
    result[k] = even[k % (n / 2)] + roots[k] * odd[k % (n / 2)];
  return result;
}

static std::vector<Number> transformed(const Array &array, std::vector<Number> memory, int sign) {
  for (int axis = 1; axis < 4; ++axis) {
    Index starts = array.lengths;
    starts[axis] = 1;
    if (array.lengths[axis] > 1)
      forEach(starts, [&](Index at) {
        std::vector<Number> line;
        for (at[axis] = 0; at[axis] < array.lengths[axis]; ++at[axis])
          line.push_back(array.get(memory, at));
        line = transformed(line, sign);
        for (at[axis] = 0; at[axis] < array.lengths[axis]; ++at[axis])
          array.set(memory, at, line[at[axis]]);
      });
  }
  return memory;
}

static void check(int rank, Index lengths, Kind kind, cudaDataType real, bool isPacked) {
  const bool isInPlace = isPacked ? between(0, 1) : kind == kComplex && between(0, 1);
  const int sign =
      kind == kForward || (kind == kComplex && between(0, 1)) ? CUFFT_FORWARD : CUFFT_INVERSE;
  Index halved = lengths;
  halved[3] = kind == kComplex ? lengths[3] : lengths[3] / 2 + 1;
  Array in = layOut(kind == kForward, kind == kForward ? lengths : halved, isPacked,
                    isInPlace && kind == kForward);
  Array out = isInPlace && kind == kComplex
                  ? in
                  : layOut(kind == kBackward, kind == kBackward ? lengths : halved, isPacked,
                           isInPlace && kind == kBackward);

  // A backward transform is given the spectrum of a real signal, scaled down.
  const Array whole = layOut(false, lengths, true, false);
  const double size = lengths[1] * lengths[2] * lengths[3];
  std::vector<Number> signal(whole.reals());
  forEach(lengths, [&](Index at) {
    whole.set(signal, at, anyNumber(kind == kComplex ? CUDA_C_64F : CUDA_R_64F));
  });
  const std::vector<Number> spectrum =
      transformed(whole, signal, kind == kBackward ? CUFFT_FORWARD : sign);
  std::vector<Number> input(std::max(in.reals(), out.reals()), 77), wanted = input;
  forEach(in.lengths, [&](Index at) {
    in.set(input, at, kind == kBackward ? whole.get(spectrum, at) / size : whole.get(signal, at));
  });

  const auto upload = [&](const std::vector<Number> &memory) {
    return Stored::vector(real, Plain(memory.size(), 1, [&](int i, int) { return memory[i]; }), 1);
  };
  const Stored from = upload(input), apart = upload(wanted), &to = isInPlace ? from : apart;
  const cudaDataType complex = real == CUDA_R_16F   ? CUDA_C_16F
                               : real == CUDA_R_32F ? CUDA_C_32F
                                                    : CUDA_C_64F;
  long long n[] = {lengths[1], lengths[2], lengths[3]};
  const auto embeddingOf = [&](Array &array) {
    return isPacked ? nullptr : array.embedding + 3 - rank;
  };
  cufftHandle plan;
  size_t workBytes;
  CALL(cufftCreate(&plan));
  CALL(cufftXtMakePlanMany(plan, rank, n + 3 - rank, embeddingOf(in), in.stride, in.distance,
                           in.isReal ? real : complex, embeddingOf(out), out.stride, out.distance,
                           out.isReal ? real : complex, lengths[0], &workBytes, complex));
  CALL(cufftXtExec(plan, from, to, sign));
  CALL(cufftDestroy(plan));

  const std::vector<Number> found = to.read().elements;
  const double tolerance = (real == CUDA_R_16F   ? 2e-2
                            : real == CUDA_R_32F ? 1e-5
                                                 : 1e-9) *
                           (kind == kBackward ? 1 : sqrt(size));
  double error = 0;
  forEach(out.lengths, [&](Index at) {
    const double distance =
        abs(out.get(found, at) - whole.get(kind == kBackward ? signal : spectrum, at));
    error = distance <= error ? error : distance;
    out.set(wanted, at, out.get(found, at));
  });
  if (!(error <= tolerance))
    printf("%ld of %ld by %ld by %ld, kind %d, type %d: error %g\n", lengths[0], lengths[1],
           lengths[2], lengths[3], kind, real, error);
  expect(error <= tolerance, "values");
  if (!isInPlace)
    expect(found == wanted, "gaps");
  if (!isInPlace && kind != kBackward)
    from.holds(from.plain);
}

int main() {
  const auto anyPrecision = [] { return between(0, 1) ? CUDA_R_32F : CUDA_R_64F; };
  for (int round = 0; round < 240; ++round) {
    const int rank = round % 3 + 1, most = rank == 1 ? 200 : rank == 2 ? 36 : 11;
    const Index lengths{between(1, 5), rank > 2 ? between(2, most) : 1,
                        rank > 1 ? between(2, most) : 1, between(2, most)};
    check(rank, lengths, Kind(between(0, 2)), anyPrecision(), between(0, 1));
  }
  // Each way to share work among threads.
  for (const Kind kind : {kComplex, kForward, kBackward}) {
    for (const long length : {3 << 16, 5 << 15})
      check(1, {1 + length % 3, 1, 1, length}, kind, CUDA_R_64F, true);
    check(1, {1, 1, 1, 1 << 18}, kind, CUDA_R_32F, true);
    check(1, {1, 1, 1, 1 << 15}, kind, CUDA_R_32F, true);
    check(1, {300, 1, 1, 64}, kind, anyPrecision(), false);
    check(2, {1, 1, 160, 192}, kind, anyPrecision(), true);
    check(2, {21, 1, 32, 40}, kind, anyPrecision(), true);
    check(3, {2, 12, 30, 36}, kind, anyPrecision(), between(0, 1));
    check(2, {2, 1, 8, 16}, kind, CUDA_R_16F, true);
  }
  check(1, {2, 1, 1, 1 << 16}, kComplex, CUDA_R_64F, false);
  printf("%d checks passed\n", checks);
}
