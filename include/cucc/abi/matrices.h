// The contract for matrix operations, between the code that asks for them and the runtime that
// computes them. The values and layouts here are stored in objects.
//
// There are two operations, which work on fragments as cucc/device/matrix_layout.h describes them.
// A *product* adds the product of a 16-row A and an 8-column B to a 16 x 8 accumulator. A *load*
// reads up to four matrices of 8 rows of 16 bytes, as PTX's ldmatrix does. Every operand and result
// is a 32-bit word in each lane.
#ifndef CUCC_ABI_MATRICES_H
#define CUCC_ABI_MATRICES_H

#include <stdint.h>

namespace cucc {
namespace matrix {

/// The type of the elements of A or B. Floating-point types are summed in float, except F64, and
/// the others in 32-bit integers that wrap around.
enum class Element : uint32_t { F16, BF16, TF32, F64, S8, U8, S4, U4, B1 };

/// An operation is a combination of these bits. The low two nibbles of a product hold the Element
/// of A and of B, and the low nibble of a load holds its number of matrices.
enum OperationBits : uint32_t {
  kTwoChunks = 1 << 8,    ///< A has four words and B has two, rather than two and one.
  kHalfAddends = 1 << 9,  ///< The addends are halves, in two words.
  kHalfResults = 1 << 10, ///< The results are halves, in two words.
  kSparse = 1 << 11,      ///< A zero in A gives zero, even with an infinity or a NaN in B.
  kXor = 1 << 12,         ///< B1 counts the bits that differ, not those that both factors have.
  /// An F64 product has only 8 rows, and its values take two words each. It rounds to nearest, or
  /// as one of these says.
  kRoundsTowardZero = 1 << 13,
  kRoundsUp = 1 << 14,
  kRoundsDown = 1 << 15,

  kLoads = 1 << 16,
  kTransposes = 1 << 17,  ///< Each matrix is transposed, as 8 x 8 elements of 16 bits.
  kFromShared = 1 << 18,  ///< The low word of an address is an offset in shared memory.
  kWordAligned = 1 << 19, ///< A row that is not aligned to a word is a fault.
  kRowAligned = 1 << 20,  ///< A row that is not aligned to its 16 bytes is a fault.
};

constexpr uint32_t productOf(Element a, Element b) { return uint32_t(a) | uint32_t(b) << 4; }
constexpr Element elementOfA(uint32_t product) { return Element(product & 15); }
constexpr Element elementOfB(uint32_t product) { return Element(product >> 4 & 15); }
constexpr uint32_t matricesOf(uint32_t load) { return load & 15; }
constexpr uint32_t alignmentOf(uint32_t load) {
  return load & kRowAligned ? 16 : load & kWordAligned ? 4 : 1;
}

/// Where a product's A, B and addends start among its operands. A load's operands are the low and
/// the high word of an address.
enum : unsigned { kFirstOfA = 0, kFirstOfB = 4, kFirstAddend = 6, kOperands = 10, kResults = 4 };

/// The place of a word in all lanes of a warp. Even slots are temporary, and odd slots keep their
/// values from one batch of steps to the next.
using Slot = uint16_t;
enum : unsigned { kSlots = 2048 };

/// One operation of a batch, which is an array of steps that the runtime runs in one call.
struct Step {
  uint32_t operation;
  Slot operands[kOperands], results[kResults];
  /// Two products of a batch have the same number here only if they have the same A, or the same B.
  /// The runtime then unpacks that factor once. The numbers start at 1.
  uint8_t numberOfA, numberOfB;
  /// On fibers, each lane has its own array of slots. These have a bit for each operand to read
  /// from those arrays first, and for each result to write to them afterwards.
  uint16_t fetchedOperands, returnedResults;
  uint16_t isLast;
};

} // namespace matrix
} // namespace cucc

#endif
