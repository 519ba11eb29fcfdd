// Declares the primitives: the operations that device code is built on, besides plain C++, the
// compiler's atomic builtins and the variables threadIdx, blockIdx, blockDim and gridDim. On fibers
// most are calls to the runtime. The SIMD engine expands the synchronising primitives in place.
#ifndef CUCC_PRIMITIVES_H
#define CUCC_PRIMITIVES_H

#include <stddef.h>
#include <stdint.h>

namespace cucc {
enum class WarpReduction : uint32_t { Add, Min, Max, UnsignedMin, UnsignedMax, And, Or, Xor };
enum class AddressSpace : uint32_t { Global, Shared, Local, Constant };
namespace abi {
struct Warp; // stackless.h defines this.
} // namespace abi
namespace jit {
struct WarpMeeting; // simd.h defines this.
} // namespace jit
namespace matrix {
struct Step; // matrices.h defines this.
typedef uint32_t Results __attribute__((vector_size(16)));
} // namespace matrix
} // namespace cucc

#ifdef __CUDACC__
#define CUCC_PRIMITIVE_ATTRIBUTES __attribute__((device, nothrow))
#else
#define CUCC_PRIMITIVE_ATTRIBUTES
#endif

extern "C" {
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are parts of a declaration.
#define CUCC_PRIMITIVE(id, name, Result, parameters, properties)                                   \
  CUCC_PRIMITIVE_ATTRIBUTES Result __cucc_##name parameters;
#define CUCC_NORETURN_PRIMITIVE(id, name, parameters, properties)                                  \
  [[noreturn]] CUCC_PRIMITIVE_ATTRIBUTES void __cucc_##name parameters;
// NOLINTEND(bugprone-macro-parentheses)
#include "primitives.def"
}

#endif
