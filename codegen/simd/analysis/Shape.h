// A shape says how a value varies across the lanes of a gang. Divergence computes the shapes of a
// region's values.
#pragma once

#include <llvm/IR/Instructions.h>

#include <cstdint>

namespace cucc::codegen {

enum class Certainty : uint8_t {
  Exact,
  UnlessWrapped, ///< Exact unless one extended 32-bit value wraps around within a run.
  Guess,         ///< Likely, and worth a test at run time.
};

/// The gang is cut into runs of `run` lanes. Within each, the value grows by `stride` from one lane
/// to the next. This holds for inactive lanes too, since they still compute.
struct Shape {
  unsigned run = 1; ///< A power of two. If it is 1, nothing is known.
  int64_t stride = 0;
  unsigned zeros = 0; ///< The trailing zero bits of the first value of every run.
  Certainty certainty = Certainty::Exact;

  bool isVarying() const { return run == 1; }
  bool isExact() const { return certainty == Certainty::Exact; }
  bool isConstantOver(unsigned lanes) const { return run >= lanes && stride == 0 && isExact(); }
  /// Returns this shape restated for runs of at most `lanes` lanes.
  Shape within(unsigned lanes) const;
  /// Whether the lanes of a run differ only in low bits that are 0 in the first lane.
  bool isCarryFree() const;

  bool operator==(const Shape &) const = default;
};

/// Returns the shape of a value that, in each run, has either shape `a` or shape `b` throughout.
Shape meet(Shape a, Shape b);
/// Returns the likely shape of a value that has shape `a` in some lanes and shape `b` in others.
Shape mix(Shape a, Shape b);

/// The shape of the integer `narrow`, which has `shape`, once extended to 64 bits. `rank` is the
/// region's rank parameter.
Shape extend(const llvm::Value *narrow, Shape shape, const llvm::Value *rank);

/// The shape of an instruction that computes its result from its operands alone.
Shape transfer(const llvm::Instruction &instruction, const llvm::Value *rank,
               llvm::function_ref<Shape(const llvm::Value *)> shapeOf);

/// Records that the elements of an array from createThreadArray are likely to have `shape`.
void setLikelyShape(llvm::GlobalVariable &array, Shape shape);
Shape likelyShapeIn(const llvm::GlobalVariable &array);

llvm::raw_ostream &operator<<(llvm::raw_ostream &stream, const Shape &shape);

} // namespace cucc::codegen
