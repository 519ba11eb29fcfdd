#include "runtime-cpu/libraries/cublasLt/Epilogues.h"

#include "cucc/math/exponential.h"
#include "runtime-cpu/libraries/blas/Convert.h"
#include "runtime-cpu/libraries/blas/Sum.h"

namespace cucc::cublasLt {
namespace {

// GELU is the usual approximation x (1 + tanh u) / 2, with u = √(2/π) (x + 0.044715 x³).
constexpr double kLinear = 0.7978845608028654, kCubic = kLinear * 0.044715;

/// Returns (1 + tanh u) / 2.
template <class Float> [[gnu::always_inline]] inline Float gate(Float x) {
  return 1 / (1 + math::exp<Float>(-2 * x * (Float(kLinear) + Float(kCubic) * x * x)));
}

template <class Float> [[gnu::always_inline]] inline Float slopeOfGelu(Float x) {
  const Float open = gate(x);
  return open + x * open * (1 - open) * 2 * (Float(kLinear) + Float(3 * kCubic) * x * x);
}

/// The part of one column that a block covers.
template <class Float> class Column {
public:
  Column(const Matrix &values, Size row, Size column) : values(values), row(row), column(column) {}

  /// Sets each value to `function(value)`.
  template <class Function> void map(Function function) {
    combine({}, [&](Float value, Float) { return function(value); });
  }

  /// Sets each value to `function(value, the element of other)`.
  template <class Function> void combine(const Matrix &other, Function function) {
    Float *own = values.origin.as<Float>();
    const Float *others = other.isEmpty() ? own : read(other, buffers[0]);
    const Size count = values.rows;
#pragma omp simd
    for (Size i = 0; i < count; ++i)
      own[i] = function(own[i], others[i]);
  }

  void addWeighted(const Matrix &other, const Matrix &weights, Float commonWeight) {
    const Float *others = read(other, buffers[0]),
                *each = weights.isEmpty() ? nullptr : read(weights, buffers[1]);
    for (Size i = 0; i < values.rows; ++i)
      if (const Float weight = each ? each[i] : commonWeight; weight != 0)
        values.origin.as<Float>()[i] += weight * others[i];
  }

  void copyTo(const Matrix &other) const { copy(values, partOf(other)); }

  // Blocks start at multiples of 8 rows, so no two blocks write the same byte of a mask.
  void writeMask(const Matrix &mask) const {
    uint8_t *bytes = mask.at(row / 8, column).as<uint8_t>();
    const Float *own = values.origin.as<Float>();
    for (Size i = 0; i < values.rows; i += 8) {
      unsigned negative = 0;
      for (Size bit = 0; bit < std::min<Size>(8, values.rows - i); ++bit)
        negative |= (own[i + bit] < 0) << bit;
      bytes[i / 8] = ~negative;
    }
  }

  void applyMask(const Matrix &mask) {
    const uint8_t *bytes = mask.at(row / 8, column).as<uint8_t>();
    Float *own = values.origin.as<Float>();
    for (Size i = 0; i < values.rows; ++i)
      own[i] = bytes[i / 8] >> i % 8 & 1 ? own[i] : 0;
  }

private:
  /// Returns the part of `other` that corresponds to this column. If `other` is a vector, it is
  /// broadcast to every column.
  Matrix partOf(const Matrix &other) const {
    return other.block(row, other.columns > 1 ? column : 0, values.rows, 1);
  }

  const Float *read(const Matrix &other, Float *buffer) const {
    const Matrix part = partOf(other);
    if (part.type() == values.type() && part.hasDenseColumns())
      return part.origin.as<Float>();
    copy(part, Matrix::dense(buffer, part.rows));
    return buffer;
  }

  const Matrix values;
  const Size row, column;
  Float buffers[2][kBlockBytes / sizeof(Float)];
};

template <class Float> void run(const EpilogueSteps &steps, Column<Float> &&column) {
  const bool hasAuxiliary = !steps.auxiliary.isEmpty();
  if (!steps.alphas.isEmpty())
    column.combine(steps.alphas, std::multiplies());
  if (!steps.c.isEmpty())
    column.addWeighted(steps.c, steps.betas, steps.beta.real());
  if (!steps.bias.isEmpty())
    column.combine(steps.bias, std::plus());
  switch (steps.activation) {
  case Activation::None:
    return;
  case Activation::Relu:
    if (hasAuxiliary)
      column.writeMask(steps.auxiliary);
    return column.map([](Float x) { return x < 0 ? 0 : x; });
  case Activation::Gelu:
    if (hasAuxiliary)
      column.copyTo(steps.auxiliary);
    return column.map([](Float x) { return x * gate(x); });
  case Activation::ReluGradient:
    return column.applyMask(steps.auxiliary);
  case Activation::GeluGradient:
    return column.combine(steps.auxiliary,
                          [](Float gradient, Float x) { return gradient * slopeOfGelu(x); });
  }
}

} // namespace

void EpilogueSteps::operator()(const Matrix &values, Size row, Size column) const {
  for (Size j = 0; j < values.columns; ++j)
    if (values.type() == CUDA_R_32F)
      run(*this, Column<float>(values.columnsFrom(j, 1), row, column + j));
    else
      run(*this, Column<double>(values.columnsFrom(j, 1), row, column + j));
}

} // namespace cucc::cublasLt
