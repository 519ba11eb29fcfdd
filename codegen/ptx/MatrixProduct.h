// The product of two tiles that are spread over a warp, for mma and wmma.
//
// Lane 4g + q holds the q-th quarter of row g of A, or of column g of B, in one register for each
// chunk of k; and columns 2q and 2q + 1 of row g of the result. Each further group of eight rows
// has registers of its own.
#pragma once

#include "codegen/ptx/Operation.h"

namespace cucc::ptx {

struct Product {
  DataType d, a, b, c;
  llvm::StringRef bitwise = {};  ///< How single bits are combined before they are counted.
  llvm::StringRef rounding = {}; ///< Of doubles, unless it is to the nearest.
  bool saturates = false;
  bool isSparse = false; ///< The zeros of A are absent, so they hide an infinity of B.
};

/// The sides of a shape such as m16n8k8.
struct MatrixShape {
  explicit MatrixShape(llvm::StringRef name);
  unsigned m = 0, n = 0, k = 0;
};

/// Takes the types, and the modifiers that depend on them. wmma leaves out those of half operands.
Product takeProduct(Operation &op);

/// The type of a register of A or B.
inline DataType registerType(DataType element) { return element.bits == 64 ? element : kB32; }
inline unsigned chunksIn(unsigned depth, DataType element) {
  return depth * element.bits / (4 * registerType(element).bits);
}

/// `count` sums, as floats if they are halves.
Values readAccumulators(Operation &op, unsigned operand, unsigned count, DataType type);
void writeAccumulators(Operation &op, llvm::ArrayRef<llvm::Value *> sums, DataType type);

/// Returns `addends` plus the product. `b` has a register for each chunk, and `a` one for each
/// group of rows within each chunk.
Values addProduct(Operation &op, const Product &product, llvm::ArrayRef<llvm::Value *> a,
                  llvm::ArrayRef<llvm::Value *> b, llvm::ArrayRef<llvm::Value *> addends);

} // namespace cucc::ptx
