#include "runtime-cpu/libraries/blas/Sum.h"

#include "runtime-cpu/libraries/blas/Convert.h"
#include "runtime-cpu/submit/LibraryCalls.h"

namespace cucc::blas {
namespace {

using Buffer = char[kBlockBytes];

bool isUsableInPlace(const Matrix &matrix, Type workType) {
  return matrix.type() == workType && matrix.hasDenseColumns() && !matrix.isConjugated;
}

Term blockOf(const Term &term, Size row, Size column, const Matrix &buffer) {
  static constexpr Buffer kZeros = {};
  if (term.weight == 0.0)
    return {0, {{kZeros, buffer.type()}, buffer.rows, buffer.columns, 1, 0}};
  const Matrix block = term.matrix.block(row, column, buffer.rows, buffer.columns);
  if (isUsableInPlace(block, buffer.type()))
    return {term.weight, block};
  copy(block, buffer);
  return {term.weight, buffer};
}

template <class T>
void addColumns(T alpha, const Matrix &x, T beta, const Matrix &y, const Matrix &sum) {
  const Size rows = sum.rows;
  for (Size column = 0; column < sum.columns; ++column) {
    const T *xs = x.origin.as<T>() + column * x.columnStride,
            *ys = y.origin.as<T>() + column * y.columnStride;
    T *sums = sum.origin.as<T>() + column * sum.columnStride;
#pragma omp simd
    for (Size row = 0; row < rows; ++row)
      sums[row] = alpha * xs[row] + beta * ys[row];
  }
}

void addBlocks(const Term &x, const Term &y, const Matrix &sum) {
  if (sum.type() == CUDA_R_32I)
    return addColumns<uint32_t>(int32_t(x.weight.real()), x.matrix, int32_t(y.weight.real()),
                                y.matrix, sum);
  withWorkType(sum.type(), [&]<class T>(T) {
    addColumns(narrowTo<T>(x.weight), x.matrix, narrowTo<T>(y.weight), y.matrix, sum);
  });
}

} // namespace

void add(const Term &first, const Term &second, const Matrix &result, Type workType,
         const Epilogue &epilogue) {
  if (result.isEmpty())
    return;
  const Size elements = kBlockBytes / sizeOf(workType);
  const bool transposes = !first.matrix.hasDenseColumns() || !second.matrix.hasDenseColumns() ||
                          !result.hasDenseColumns();
  const Size height = std::min(result.rows, transposes && result.columns > 1 ? 64 : elements);
  const Size width = elements / height, blocksDown = divideUp(result.rows, height);
  const Size blocks = blocksDown * divideUp(result.columns, width);
  library::parallelFor(blocks, costOfStreaming(3 * elements, workType), [&](Size begin, Size end) {
    alignas(64) Buffer buffers[2];
    for (Size index = begin; index < end; ++index) {
      const Size row = index % blocksDown * height, column = index / blocksDown * width;
      const Matrix target = result.block(row, column, height, width);
      const Matrix x = Matrix::dense({buffers[0], workType}, target.rows, target.columns);
      const Matrix y = Matrix::dense({buffers[1], workType}, target.rows, target.columns);
      const bool isInPlace = !epilogue && isUsableInPlace(target, workType);
      addBlocks(blockOf(first, row, column, x), blockOf(second, row, column, y),
                isInPlace ? target : x);
      if (epilogue)
        epilogue(x, row, column);
      if (!isInPlace)
        copy(x, target);
    }
  });
}

} // namespace cucc::blas
