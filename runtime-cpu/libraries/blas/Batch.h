// An operand of a call: one matrix, or several of one shape.
#pragma once

#include "runtime-cpu/libraries/blas/Matrix.h"
#include "runtime-cpu/submit/LibraryCalls.h"

namespace cucc::blas {

struct Batch {
  Batch() = default;
  Batch(const Matrix &only) : shape(only), start(only.origin.address) {}
  /// `start` is the address of the first matrix or, if `isIndirect`, of an array of pointers to the
  /// matrices. The origin of `shape` lies at the same offset from `start` as each matrix's origin
  /// does from its own base address.
  Batch(const Matrix &shape, const char *start, Size count, Size strideBytes, bool isIndirect)
      : shape(shape), start(start), count(count), strideBytes(strideBytes), isIndirect(isIndirect) {
  }

  char *originOf(Size index) const {
    return isIndirect
               ? reinterpret_cast<char *const *>(start)[index] + (shape.origin.address - start)
               : shape.origin.address + index * strideBytes;
  }
  Matrix operator[](Size index) const {
    Matrix matrix = shape;
    matrix.origin.address = originOf(index);
    return matrix;
  }
  bool isEmpty() const { return count <= 0 || shape.isEmpty(); }

  /// Tells the runtime which memory the batch covers. Only submitted work may call it.
  void declare(void (*access)(const library::Region &)) const;

  Matrix shape;
  const char *start = nullptr;
  Size count = 1, strideBytes = 0;
  bool isIndirect = false;
};

/// Calls `body(index)` for each problem of a batch. Whole problems are distributed among the
/// threads. If one problem is large enough to occupy all the threads, the problems left over after
/// an even split run sequentially, so that `body` can parallelise each of them.
template <class Body> void forEachOf(Size count, double nanosecondsEach, const Body &body) {
  const Size threads = library::threadsFor(count * nanosecondsEach);
  const Size rest = library::threadsFor(nanosecondsEach) < threads ? 0 : count % threads;
  library::parallelForEach(count - rest, nanosecondsEach, body);
  for (Size index = count - rest; index < count; ++index)
    body(index);
}

} // namespace cucc::blas
