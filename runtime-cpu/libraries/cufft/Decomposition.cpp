#include "runtime-cpu/libraries/cufft/Decomposition.h"

#include "runtime-cpu/submit/LibraryCalls.h"

#include <cmath>
#include <numeric>

namespace cucc::cufft {
namespace {

using runtime::kKiB;

/// A one-dimensional transform has a length of 1 along this axis, so a step along it only copies.
constexpr int kCopyAxis = 2;

/// Whether each line of the output covers its own line of the input and no other.
bool linesCoincide(const Transform &transform, const Array &input, const Array &output) {
  const int last = transform.rank;
  for (int axis = 0; axis < last; ++axis)
    if (input.lengths[axis] > 1 && input.strides[axis] * transform.bytesOf(input) !=
                                       output.strides[axis] * transform.bytesOf(output))
      return false;
  return input.strides[last] == output.strides[last] &&
         (transform.kind == Kind::ComplexToComplex || input.strides[last] == 1);
}

/// A line that overflows the cache is transformed as a matrix. Returns the height of that matrix,
/// or 0 if the line is short or its length has no suitable factor.
Size factorOf(Size length, Size realBytes) {
  if (length * realBytes >= Size(512 * kKiB))
    for (Size factor = std::sqrt(length); factor >= 32; --factor)
      if (length % factor == 0)
        return factor;
  return 0;
}

} // namespace

Decomposition::Decomposition(const Transform &transform, int sign, bool isInPlace,
                             const Callback &load, const Callback &store)
    : transform(transform), sign(sign), isInPlace(isInPlace),
      input{kInput,
            {transform.precision, transform.kind == Kind::RealToComplex, load},
            transform.arrayOf(false, isInPlace)},
      output{kOutput,
             {transform.precision, transform.kind == Kind::ComplexToReal, store},
             transform.arrayOf(true, isInPlace)},
      temporary{kTemporary,
                {transform.isDouble() ? CUDA_R_64F : CUDA_R_32F, false},
                transform.spectrum()} {
  const Size rank = transform.rank,
             factor = rank == 1 ? factorOf(complexLength(), transform.realBytes()) : 0;

  // In place, a line's results may overwrite other lines before those have been read.
  const bool clobbers =
      isInPlace && (factor || !linesCoincide(transform, input.array, output.array));
  const View &middle =
      clobbers || output.array.isReal || !output.format.isPlain() ? temporary : output;
  if (!clobbers && input.format.isPlain() && output.format.isPlain())
    slicedAxes = axesWorthSlicing();
  if (middle.role == kTemporary && (rank > 1 || factor || clobbers)) {
    const Size bytesEach = temporary.array.strides[0] * temporary.format.elementBytes();
    if (slicedAxes == 1)
      sliceTemporaries.bytes = bytesEach;
    else
      wholeTemporaries.bytes = bytesEach * transform.lengths[0];
  }

  if (factor && transform.kind != Kind::ComplexToComplex)
    pairedReals.emplace(transform.lengths[1], sign);
  if (factor && output.array.isReal) {
    addLongTransform(factor, temporary, paired(output), paired(output));
  } else if (factor) {
    addLongTransform(factor, paired(input), middle, output);
  } else if (rank > 1) {
    // The last axis converts between real and complex elements. So it is transformed first if the
    // input is real, and last if the output is real.
    for (int step = 0; step < rank; ++step)
      addAxis(output.array.isReal ? step + 1 : rank - step, step == 0 ? input : middle,
              step == rank - 1 ? output : middle);
  } else if (!clobbers) {
    addAxis(1, input, output);
  } else if (output.array.isReal) {
    addAxis(kCopyAxis, input, temporary);
    addAxis(1, temporary, output);
  } else {
    addAxis(1, input, temporary);
    addAxis(kCopyAxis, temporary, output);
  }
}

Size Decomposition::sliceCount(int axes) const {
  return std::accumulate(&transform.lengths[0], &transform.lengths[axes], Size(1),
                         std::multiplies());
}

/// Returns the number of leading axes to slice along, or 0 for no slicing. A slice must be large
/// enough to be worth a call, and must fit in the L2 cache. There must also be several slices for
/// each thread.
int Decomposition::axesWorthSlicing() const {
  for (int axes = 1; axes < transform.rank; ++axes)
    if (const size_t bytes = temporary.array.strides[axes - 1] * temporary.format.elementBytes();
        bytes >= 4 * kKiB && bytes <= 1024 * kKiB && sliceCount(axes) >= 4 * library::threadCount())
      return axes;
  return 0;
}

std::deque<AxisTransform> &Decomposition::stageFor(int axes) {
  if (stages.empty() || stages.back().slicedAxes != axes)
    stages.emplace_back().slicedAxes = axes;
  return stages.back().steps;
}

Size Decomposition::complexLength() const {
  const Size length = transform.lengths[1];
  if (transform.kind == Kind::ComplexToComplex)
    return length;
  const auto isDense = [](const View &view) {
    return view.format.isPlain() && view.array.strides[1] == 1 &&
           (!view.array.isReal || view.array.strides[0] % 2 == 0);
  };
  return length % 2 == 0 && isDense(input) && isDense(output) ? length / 2 : 0;
}

Decomposition::View Decomposition::paired(View view) {
  if (view.array.isReal)
    view.array.strides[0] /= 2;
  view.array.isReal = view.format.isReal = false;
  return view;
}

void Decomposition::addAxis(int axis, const View &from, const View &to) {
  const int sliced = axis >= slicedAxes ? slicedAxes : 0;
  std::vector<AxisTransform::Loop> loops;
  for (int other = sliced; other <= transform.rank; ++other)
    if (other != axis)
      loops.push_back(
          {from.array.lengths[other], from.array.strides[other], to.array.strides[other]});
  const auto sideOf = [&](const View &view) {
    return AxisTransform::Side{view.role, view.format, view.array.lengths[axis],
                               view.array.strides[axis]};
  };
  stageFor(sliced).emplace_back(sideOf(from), sideOf(to), loops, sign, isInPlace);
}

/// The four-step form of Cooley and Tukey's algorithm. It views the line as a matrix, transforms
/// the columns, applies the twiddle factors while it transposes, and transforms the columns again.
void Decomposition::addLongTransform(Size factor, const View &from, const View &middle,
                                     const View &to) {
  const Size length = complexLength(), rest = length / factor, batch = transform.lengths[0];
  const auto sideOf = [](const View &view, Size count, Size step) {
    return AxisTransform::Side{view.role, view.format, count, step * view.array.strides[1]};
  };
  const PerAxis &in = from.array.strides, &between = middle.array.strides, &out = to.array.strides;
  stageFor(0).emplace_back(sideOf(from, factor, rest), sideOf(middle, factor, 1),
                           std::vector<AxisTransform::Loop>{{rest, in[1], factor * between[1]},
                                                            {batch, in[0], between[0]}},
                           sign, isInPlace, length);
  stageFor(0).emplace_back(
      sideOf(middle, rest, factor), sideOf(to, rest, factor),
      std::vector<AxisTransform::Loop>{{factor, between[1], out[1]}, {batch, between[0], out[0]}},
      sign, isInPlace);
}

/// Tells the runtime which memory a view covers, including the gaps inside each transform. A view
/// with a callback is skipped, because we cannot know which memory the callback accesses.
void Decomposition::declare(const View &view, const void *start) const {
  if (view.format.callback.function)
    return;
  const size_t bytes = transform.bytesOf(view.array);
  size_t span = 1;
  for (int axis = 1; axis <= transform.rank; ++axis)
    span += (view.array.lengths[axis] - 1) * view.array.strides[axis];
  (view.role == kInput ? library::reads : library::writes)(
      {start, span * bytes, size_t(transform.lengths[0]), view.array.strides[0] * bytes});
}

void Decomposition::convertSpectra(const View &from, const View &to,
                                   const ArrayAddresses &addresses) const {
  const auto convert = [&]<class Real>(Real) {
    const auto spectrumOf = [&](const View &view, Size index) {
      return reinterpret_cast<Real *>(addresses[view.role]) + 2 * index * view.array.strides[0];
    };
    for (Size i = 0; i < transform.lengths[0]; ++i)
      pairedReals->convert(spectrumOf(from, i), spectrumOf(to, i));
  };
  if (transform.isDouble())
    convert(double());
  else
    convert(float());
}

void Decomposition::runStage(const Stage &stage, const ArrayAddresses &addresses) const {
  double cost = 0;
  for (const AxisTransform &step : stage.steps)
    cost += step.cost();
  const Size perTransform = stage.slicedAxes > 1 ? transform.lengths[1] : 1;
  library::parallelFor(sliceCount(stage.slicedAxes), cost, [&](Size begin, Size end) {
    const Buffers::Lease own(sliceTemporaries);
    for (Size slice = begin; slice < end; ++slice) {
      const auto startOf = [&](const View &view) {
        const PerAxis &strides = view.array.strides;
        return addresses[view.role] +
               (slice / perTransform * strides[0] + slice % perTransform * strides[1]) *
                   view.format.elementBytes();
      };
      const ArrayAddresses starts{startOf(input), startOf(output),
                                  own.bytes() ? own.bytes() : startOf(temporary)};
      for (const AxisTransform &step : stage.steps)
        step.run(starts);
    }
  });
}

void Decomposition::run(void *from, void *to, void *workArea) const {
  declare(input, from);
  declare(output, to);
  std::optional<Buffers::Lease> own;
  const ArrayAddresses addresses{static_cast<char *>(from), static_cast<char *>(to),
                                 workArea ? static_cast<char *>(workArea)
                                          : own.emplace(wholeTemporaries).bytes()};
  if (pairedReals && output.array.isReal)
    convertSpectra(input, temporary, addresses);
  for (const Stage &stage : stages)
    runStage(stage, addresses);
  if (pairedReals && input.array.isReal)
    convertSpectra(output, output, addresses);
}

} // namespace cucc::cufft
