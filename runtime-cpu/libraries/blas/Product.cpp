// Multiplies matrices in parallel. Our OpenBLAS is single-threaded, and supports only four element
// types and column-major storage, so this file does the threading and the conversions.
//
// The result is split into tiles, which are distributed among the threads. If OpenBLAS supports the
// types and layouts, a tile is computed *directly*, by one call. Otherwise it is *staged*: panels
// of the factors (slices along the inner dimension) are converted to the work type, their products
// are accumulated in scratch memory, and the sum is rounded and stored.
#include "runtime-cpu/libraries/blas/Product.h"

#include "runtime-cpu/libraries/blas/Convert.h"
#include "runtime-cpu/libraries/blas/OpenBlas.h"
#include "runtime-cpu/libraries/blas/Scratch.h"

#include <utility>

namespace cucc::blas {
namespace {

/// Bounds the scratch memory of a staged tile.
constexpr Size kMaxStagedSide = 1024;

bool isColumnMajor(const Matrix &matrix) {
  return matrix.hasDenseColumns() && (matrix.columns == 1 || matrix.columnStride >= matrix.rows);
}

bool suitsBlas(const Matrix &matrix, Type type) {
  return matrix.type() == type && (isColumnMajor(matrix) || isColumnMajor(matrix.transposed()));
}

/// A matrix as BLAS takes it: column-major storage and an operation.
struct BlasOperand {
  BlasOperand() = default;
  explicit BlasOperand(const Matrix &matrix)
      : stored(isColumnMajor(matrix) ? matrix : matrix.transposed()),
        // 'R', which conjugates without transposing, is an extension of OpenBLAS.
        operation((isColumnMajor(matrix) ? "NR" : "TC")[matrix.isConjugated]),
        leadingDimension(stored.columns == 1 ? stored.rows : stored.columnStride) {}

  Matrix stored;
  char operation = 'N';
  Size leadingDimension = 0;
};

/// Computes c = alpha * a * b + beta * c by one call of OpenBLAS. The constructor chooses the call,
/// which can then be repeated for any matrices with the same shapes and strides.
class DirectProduct {
public:
  DirectProduct(Number alpha, const Matrix &a, const Matrix &b, Number beta, const Matrix &c)
      : type(c.type()), alpha(type, alpha), beta(type, beta),
        isTransposed(c.columns > 1 && (c.rows == 1 || !isColumnMajor(c))) {
    if (isTransposed)
      prepare(b.transposed(), a.transposed(), c.transposed());
    else
      prepare(a, b, c);
  }

  void operator()(const char *a, const char *b, const char *c) const {
    if (isTransposed)
      std::swap(a, b);
    if (isVector)
      invoke(function, type, left.operation, left.stored.rows, left.stored.columns, alpha, a,
             left.leadingDimension, b, rightStride, beta, c, resultStride);
    else
      invoke(function, type, left.operation, right.operation, m, n, k, alpha, a,
             left.leadingDimension, b, right.leadingDimension, beta, c, resultStride);
  }

private:
  void prepare(const Matrix &a, const Matrix &b, const Matrix &c) {
    left = BlasOperand(a);
    right = BlasOperand(b);
    m = c.rows;
    n = c.columns;
    k = a.columns;
    isVector = n == 1 && !b.isConjugated;
    if (!isVector && !c.hasDenseColumns()) {
      isTransposed = !isTransposed;
      return prepare(b.transposed(), a.transposed(), c.transposed());
    }
    function = functionFor(isVector ? Routine::gemv : Routine::gemm, type);
    rightStride = k == 1 ? 1 : b.rowStride;
    resultStride = !isVector ? BlasOperand(c).leadingDimension : m == 1 ? 1 : c.rowStride;
  }

  const Type type;
  const Argument alpha, beta;
  bool isTransposed, isVector;
  Function function;
  BlasOperand left, right;
  Size m, n, k, rightStride, resultStride;
};

void multiplyDirectly(Number alpha, const Matrix &a, const Matrix &b, Number beta,
                      const Matrix &c) {
  DirectProduct(alpha, a, b, beta, c)(a.origin.address, b.origin.address, c.origin.address);
}

bool isDirect(const Product &product) {
  return product.workType != CUDA_R_32I && suitsBlas(product.a, product.workType) &&
         suitsBlas(product.b, product.workType) && suitsBlas(product.d, product.workType);
}

/// A bump allocator over one Scratch buffer.
class Arena {
public:
  Matrix take(Type type, Size rows, Size columns) {
    // Long columns are padded to an odd number of cache lines, so that they map to different cache
    // sets.
    const Size dense = rows * sizeOf(type),
               bytes = dense <= 256 ? dense : (divideUp(dense, 64) | 1) * 64;
    const Pointer origin(std::exchange(next, next + divideUp(bytes * columns, 64) * 64), type);
    return {origin, rows, columns, 1, bytes / sizeOf(type)};
  }

  /// Allocates a buffer for a panel of `factor` that is `depth` columns wide, in the same storage
  /// order as `factor`.
  Matrix takePanel(Type type, const Matrix &factor, Size depth) {
    return factor.columnStride == 1 || factor.rows == 1
               ? take(type, depth, factor.rows).transposed()
               : take(type, factor.rows, depth);
  }

private:
  Scratch scratch;
  char *next = scratch.bytes;
};

/// Returns `panel` if BLAS can take it as it is, and otherwise a copy in `room`.
Matrix staged(const Matrix &panel, const Matrix &room) {
  if (suitsBlas(panel, room.type()))
    return panel;
  const Matrix target = room.columnsFrom(0, panel.columns);
  copy(panel, target);
  return target;
}

/// Returns the maximum number of elements in a panel, or 0 if there is no limit. If each element is
/// used only a few times, the panel must stay in the cache between its conversion and its use.
Size maxPanelElements(const Product &product) {
  const Size uses = std::min(product.d.rows, product.d.columns);
  return uses == 1 ? 8192 : uses < 32 ? 65536 : 0;
}

/// Whether one side of the result is so short that OpenBLAS would spend most of its time packing
/// the larger factor. OpenBLAS does not pack small matrices, so we split a thin product into
/// panels.
bool isThin(const Product &product) {
  const auto [uses, length] = std::minmax(product.d.rows, product.d.columns);
  return uses > 1 && uses <= 16 && length * product.a.columns > 65536;
}

Size panelDepth(const Product &tile, Type type) {
  if (suitsBlas(tile.a, type) && suitsBlas(tile.b, type) && !isThin(tile))
    return tile.a.columns;
  // The depth never exceeds kMaxStagedSide. Up to that depth, a sum of products of 8-bit integers
  // is exact in float.
  constexpr Size kUsualDepth = 768;
  const Size most = maxPanelElements(tile);
  return most ? std::clamp<Size>(most / std::max(tile.d.rows, tile.d.columns), 8, kMaxStagedSide)
              : kUsualDepth;
}

Size maxStagedSide(const Product &product) {
  const Matrix larger = product.d.rows >= product.d.columns ? product.a : product.b.transposed();
  // A panel should be long in the direction in which its elements are contiguous.
  if (const Size most = maxPanelElements(product);
      most && larger.columnStride == 1 && larger.columns >= 256)
    return most / kMaxStagedSide;
  // When the inner dimension is short, it matters more that the accumulators stay in the cache.
  return product.a.columns < 128 && std::min(product.d.rows, product.d.columns) > 256
             ? 256
             : kMaxStagedSide;
}

/// Splits the tile's factors along the inner dimension, and calls `body(a, b, isFirst)` for each
/// pair of panels, converted to a BLAS type.
template <class Body> void forEachPanel(const Product &tile, Arena &arena, const Body &body) {
  const Type type = workTypeOf(tile.a.type());
  const Size k = tile.a.columns, depth = panelDepth(tile, type),
             roomDepth = std::min({depth, k, kMaxStagedSide});
  const Matrix b = tile.b.transposed();
  const Matrix aRoom = arena.takePanel(type, tile.a, roomDepth),
               bRoom = arena.takePanel(type, b, roomDepth);
  for (Size done = 0; done < k; done += depth)
    body(staged(tile.a.columnsFrom(done, depth), aRoom),
         staged(b.columnsFrom(done, depth), bRoom).transposed(), done == 0);
}

void multiplyStaged(const Product &tile, const Epilogue &epilogue) {
  Arena arena;
  const Matrix sum = arena.take(workTypeOf(tile.a.type()), tile.d.rows, tile.d.columns);
  if (tile.a.type() == CUDA_R_8I) {
    const Matrix total = arena.take(CUDA_R_32I, sum.rows, sum.columns);
    forEachPanel(tile, arena, [&](const Matrix &a, const Matrix &b, bool isFirst) {
      multiplyDirectly(1, a, b, 0, sum);
      add({1, sum}, {!isFirst, total}, total, CUDA_R_32I);
    });
    return add({tile.alpha, total}, {tile.beta, tile.c}, tile.d, tile.workType, epilogue);
  }
  if (tile.beta != 0.0)
    copy(tile.c, sum);
  forEachPanel(tile, arena, [&](const Matrix &a, const Matrix &b, bool isFirst) {
    multiplyDirectly(tile.alpha, a, b, isFirst ? tile.beta : 1, sum);
  });
  if (epilogue)
    add({1, sum}, {}, tile.d, tile.workType, epilogue);
  else
    copy(sum, tile.d);
}

void multiplyTile(const Product &tile) {
  if (tile.beta != 0.0 && tile.c.origin.address != tile.d.origin.address)
    copy(tile.c, tile.d);
  multiplyDirectly(tile.alpha, tile.a, tile.b, tile.beta, tile.d);
}

struct Tiling {
  Size height, width;
};

/// Chooses the size of the tiles. Each tile packs its own rows of one factor and columns of the
/// other, so square tiles do the least packing.
Tiling tilingFor(Size rows, Size columns, Size threads, Size maxSide) {
  const auto side = [&](Size length, Size parts, Size multiple) {
    parts *= divideUp(divideUp(length, parts), maxSide);
    return std::min(divideUp(length, parts * multiple) * multiple, length);
  };
  const auto cost = [](Tiling tiling) {
    return double(tiling.height + 32) * double(tiling.width + 32);
  };
  Tiling best{};
  double leastCost = INFINITY;
  for (Size down = 1; down <= threads; ++down) {
    const Size across = threads / down;
    if (const double found = cost({divideUp(rows, down * 16) * 16, divideUp(columns, across)});
        found < leastCost) {
      leastCost = found;
      best = {side(rows, down, 16), side(columns, across, 4)};
    }
  }
  return best;
}

/// Splits the inner dimension among the threads, for a result that is too small to split.
void multiplyInSlices(const Product &product, Size threads, const Epilogue &epilogue) {
  const Size rows = product.d.rows, columns = product.d.columns,
             depth = divideUp(product.a.columns, threads);
  const Size slices = divideUp(product.a.columns, depth);
  const Type type = product.a.type() == CUDA_R_8I ? CUDA_R_32I : product.workType;
  Arena arena;
  const Matrix all = arena.take(type, rows, columns * slices), total = all.columnsFrom(0, columns);
  library::parallelForEach(slices, costOf(product) / slices, [&](Size slice) {
    const Matrix part = all.columnsFrom(slice * columns, columns);
    multiply({1, product.a.columnsFrom(slice * depth, depth),
              product.b.rowsFrom(slice * depth, depth), 0, part, part, type});
  });
  for (Size slice = 1; slice < slices; ++slice)
    add({1, total}, {1, all.columnsFrom(slice * columns, columns)}, total, type);
  add({product.alpha, total}, {product.beta, product.c}, product.d, product.workType, epilogue);
}

bool hasNoProducts(const Product &product) {
  return product.alpha == 0.0 || product.a.columns == 0;
}

} // namespace

double costOf(const Product &product) {
  constexpr double kCallOverhead = 30;
  const double m = product.d.rows, n = product.d.columns, k = product.a.columns;
  return kCallOverhead + costOfProducts(m * n * k, product.workType) +
         costOfStreaming(m * k + k * n + m * n, product.workType);
}

void multiply(const Product &product, const Epilogue &epilogue) {
  const Size rows = product.d.rows, columns = product.d.columns;
  if (product.d.isEmpty())
    return;
  if (hasNoProducts(product))
    return add({}, {product.beta, product.c}, product.d, product.workType, epilogue);
  const bool direct = !epilogue && isDirect(product) && !isThin(product);
  const double cost = costOf(product);
  const Size threads = library::threadsFor(cost);
  const Size maxSide = direct ? rows + columns : maxStagedSide(product);
  if (threads == 1 && std::max(rows, columns) <= maxSide)
    return direct ? multiplyTile(product) : multiplyStaged(product, epilogue);
  constexpr Size kMaxElementsOfSmallResult = 4096;
  if (threads > 1 && rows * columns <= kMaxElementsOfSmallResult &&
      product.a.columns >= 8 * threads * std::max(rows, columns))
    return multiplyInSlices(product, threads, epilogue);

  const Tiling tiling = tilingFor(rows, columns, threads, maxSide);
  const Size down = divideUp(rows, tiling.height), tiles = down * divideUp(columns, tiling.width);
  library::parallelForEach(tiles, cost / tiles, [&](Size index) {
    const Size row = index % down * tiling.height, column = index / down * tiling.width;
    const Product tile{product.alpha,
                       product.a.rowsFrom(row, tiling.height),
                       product.b.columnsFrom(column, tiling.width),
                       product.beta,
                       product.c.block(row, column, tiling.height, tiling.width),
                       product.d.block(row, column, tiling.height, tiling.width),
                       product.workType};
    if (direct)
      multiplyTile(tile);
    else if (!epilogue)
      multiplyStaged(tile, nullptr);
    else
      multiplyStaged(tile, [&](const Matrix &values, Size i, Size j) {
        epilogue(values, row + i, column + j);
      });
  });
}

void multiply(Number alpha, const Batch &a, const Batch &b, Number beta, const Batch &c,
              Type workType) {
  if (c.isEmpty())
    return;
  const Product shape{alpha, a.shape, b.shape, beta, c.shape, c.shape, workType};
  const double cost = costOf(shape);
  if (hasNoProducts(shape)) {
    forEachOf(c.count, cost, [&](Size i) { add({}, {beta, c[i]}, c[i], workType); });
  } else if (isDirect(shape) && library::threadsFor(cost) == 1) {
    const DirectProduct small(alpha, a.shape, b.shape, beta, c.shape);
    forEachOf(c.count, cost, [&](Size i) { small(a.originOf(i), b.originOf(i), c.originOf(i)); });
  } else {
    forEachOf(c.count, cost,
              [&](Size i) { multiply({alpha, a[i], b[i], beta, c[i], c[i], workType}); });
  }
}

} // namespace cucc::blas
