// How should a gang carry out a load, a store or an atomic operation? The answer is a plan, which
// the cost model prices and widen/Memory.cpp emits. Neither makes a choice of its own.
#pragma once

#include "codegen/simd/analysis/Divergence.h"
#include "codegen/target/Target.h"

namespace cucc::codegen {

/// Each lane accesses `fields` adjacent scalars, as of a float4, at `offset` bytes past `pointer`.
struct Access {
  llvm::Value *pointer;
  int64_t offset;
  llvm::Type *element;
  unsigned fields;
  int64_t bytes; ///< The size of `element`.
  llvm::Align alignment;
  bool isStore;
};

/// The gang is cut into *runs* of consecutive lanes, all with the same pattern of addresses. The
/// memory of one run is accessed as a vector, its *span*, in which field `f` of lane `l` is element
/// `positions[l] + f`.
struct Runs {
  /// Why the addresses are known to have that pattern, in order of the cost at run time.
  enum class Proof : uint8_t {
    Stride,   ///< The pointer has a constant stride, and its index cannot wrap around.
    Ranks,    ///< The offsets were computed for every rank of the block.
    WrapTest, ///< A test at run time shows that the index does not wrap around within a run.
    LaneTest, ///< The stride is a guess, which is tested at run time in every lane.
    Dense,    ///< The stride comes from run time, and gets the same test, which often fails.
  };
  static constexpr int kNoLane = -1;

  /// `offsets` has the distance in bytes from the first lane of a run to each of its lanes.
  Runs(const Access &access, llvm::ArrayRef<int64_t> offsets, Proof proof);

  unsigned length() const { return positions.size(); }

  Proof proof;
  int64_t stride; ///< The distance in bytes from the first lane to the second.
  int64_t start;  ///< The distance in bytes from the first lane's address to the span.
  llvm::SmallVector<int> positions;
  /// The lane that uses each element of the span. The span is padded to a multiple of length().
  llvm::SmallVector<int> owners;
  unsigned end;             ///< The number of elements before that padding.
  bool hasOverlaps = false; ///< Whether some element has several lanes.
  /// Whether to access the whole span without a mask. A store then writes the unused elements back
  /// unchanged.
  bool overruns = false;
};

struct AccessPlan {
  enum class Method : uint8_t {
    // These two handle a whole instruction, of any type.
    Once,     ///< All lanes have the same address, and share one scalar access.
    LaneLoop, ///< A loop runs the instruction for each active lane.

    FewLanes, ///< The active lanes are few and known, and each has a scalar access.

    // These need `runs`.
    Broadcast,  ///< Each run loads one scalar for each field.
    Contiguous, ///< Each run's lanes are the elements of its span, in order.
    Shuffled,   ///< Each run's span is accessed as a vector, and shuffled to or from the lanes.

    // These two load whole registers and permute them, if a test shows that the lanes lie within.
    Table,  ///< The lanes read a small variable.
    Window, ///< The lanes of each register are likely to read near each other.

    // These work for any addresses. With several fields, each lane accesses a short vector.
    Gather,  ///< The CPU's gather or scatter instruction.
    Strided, ///< An access for each lane, at a constant distance from the first of its run.
    Indexed, ///< An access for each lane, at an address taken from a vector.
  };

  Access access;
  Method method;
  std::optional<Runs> runs = {};
  /// The method to use if the run-time test fails. It is unset if there is no test.
  std::optional<Method> fallback = {};
  /// If a guess fails, these runs are tried before the fallback. Each may be in two pieces, as
  /// where one row ends and the next begins.
  std::optional<Runs> brokenRuns = {};
  /// Whether a lane's short vector is loaded under a mask, which pads it to a power of two.
  bool masksFields = false;
  llvm::SmallVector<unsigned> lanes = {}; ///< The active lanes, for FewLanes.
  llvm::GlobalVariable *table = nullptr;
  unsigned windowBytes = 0; ///< The size of the table, or of each window.

  /// Whether the test is about as likely to fail as to pass.
  bool isDoubtful() const {
    return method == Method::Window || (runs && runs->proof == Runs::Proof::Dense);
  }
  /// Whether each lane is likely to make an access of its own.
  bool goesByLanes() const { return isDoubtful() || (!runs && !table && method != Method::Once); }
  /// Whether the plan moves whole vectors that have gaps between the lanes' elements.
  bool hasGaps() const { return runs && runs->end > runs->length() * access.fields; }
};

/// The number of lanes that share a window.
inline unsigned lanesInWindow(const Access &access, const Target &target) {
  return target.lanesOf(std::max<int64_t>(32, access.bytes * 8));
}

/// Plans a load, a store or an atomic operation, in as many parts as its type needs, in the order
/// of its fields. `mask` has the active lanes, or is null if they are known only at run time.
llvm::SmallVector<AccessPlan, 1> planAccess(llvm::Instruction &instruction, llvm::Constant *mask,
                                            const Divergence &divergence, const Target &target);

llvm::raw_ostream &operator<<(llvm::raw_ostream &stream, const AccessPlan &plan);

} // namespace cucc::codegen
