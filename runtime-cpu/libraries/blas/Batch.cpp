#include "runtime-cpu/libraries/blas/Batch.h"

namespace cucc::blas {

static library::Region regionOf(const Matrix &matrix) {
  const size_t bytes = sizeOf(matrix.type()), rows = matrix.rows, columns = matrix.columns;
  const char *start = matrix.lowest().address;
  if (matrix.hasDenseColumns())
    return {start, rows * bytes, columns, std::abs(matrix.columnStride) * bytes};
  return {start, columns * bytes, rows, std::abs(matrix.rowStride) * bytes};
}

void Batch::declare(void (*access)(const library::Region &)) const {
  if (isEmpty())
    return;
  if (isIndirect)
    library::reads({start, count * sizeof(void *)});
  for (Size index = 0; index < (count > 1 && library::wantsWholeBatches() ? count : 1); ++index)
    access(regionOf((*this)[index]));
}

} // namespace cucc::blas
