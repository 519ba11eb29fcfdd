// The compiler's view of the table in cucc/abi/primitives.def. A pass asks for a primitive's
// properties, and names a particular primitive only to create or expand it.
#pragma once

#include "codegen/ir/PortableIr.h"

#include <llvm/ADT/BitmaskEnum.h>
#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/IR/IRBuilder.h>

namespace cucc::codegen {

LLVM_ENABLE_BITMASK_ENUMS_IN_NAMESPACE();

enum class Primitive : uint8_t {
  None, ///< Any other function or value. Its only property is Opaque.
#define CUCC_PRIMITIVE(id, ...) id,
#define CUCC_NORETURN_PRIMITIVE(id, ...) id,
#include "cucc/abi/primitives.def"
};

enum class Property : uint16_t {
  BlockBarrier = 1 << 0,    ///< It waits for every thread of the block.
  SpansBlocks = 1 << 1,     ///< It waits for other blocks too.
  NamedBarrier = 1 << 2,    ///< It counts arrivals at one of the block's numbered barriers.
  Collective = 1 << 3,      ///< Its first argument is the mask of the lanes that it waits for.
  Spins = 1 << 4,           ///< It yields in a loop that may be waiting for another thread.
  Yields = 1 << 5,          ///< It lets other threads run, but never blocks indefinitely.
  SeesActiveLanes = 1 << 6, ///< Its result depends on which lanes run together.
  EndsThread = 1 << 7,
  Pure = 1 << 8,        ///< It has no effect, and its result is the same for the whole block.
  Bookkeeping = 1 << 9, ///< It touches only the runtime's own memory.
  Opaque = 1 << 10,     ///< Both engines call it once per thread, like any external function.
  ReadsClock = 1 << 11,
  UsesHeap = 1 << 12,
  Prints = 1 << 13,
  OnMatrices = 1 << 14, ///< It is a matrix operation. All lanes of a warp make the very same call.
  LLVM_MARK_AS_BITMASK_ENUM(OnMatrices),

  /// Other threads may run during the call, so its caller must be able to stop and go on later.
  Suspends = BlockBarrier | NamedBarrier | Collective | Spins | Yields,
};

/// Whether `primitive` has any of `properties`.
bool hasProperty(Primitive primitive, Property properties);

inline bool isBlockBarrier(Primitive p) { return hasProperty(p, Property::BlockBarrier); }
inline bool isNamedBarrier(Primitive p) { return hasProperty(p, Property::NamedBarrier); }
inline bool isCollective(Primitive p) { return hasProperty(p, Property::Collective); }
inline bool isMatrixOperation(Primitive p) { return hasProperty(p, Property::OnMatrices); }
inline bool isSpin(Primitive p) { return hasProperty(p, Property::Spins); }
inline bool isOpaque(Primitive p) { return hasProperty(p, Property::Opaque); }

/// The name of the function, such as "__cucc_shuffle".
llvm::StringRef symbolOf(Primitive primitive);
Primitive primitiveNamed(llvm::StringRef symbol);
inline Primitive primitiveOf(const llvm::Function &function) {
  return primitiveNamed(function.getName());
}
/// Returns the primitive that `value` calls, or None.
Primitive primitiveOf(const llvm::Value *value);

/// Sets the attributes of a non-opaque primitive's declaration to exactly those that the optimiser
/// may rely on.
void setPrimitiveAttributes(llvm::Function &function);
llvm::FunctionCallee declarePrimitive(llvm::Module &module, Primitive primitive);
llvm::CallInst *callPrimitive(llvm::IRBuilderBase &builder, Primitive primitive,
                              llvm::ArrayRef<llvm::Value *> arguments = {});

llvm::SmallVector<llvm::CallInst *> callsTo(Primitive primitive, llvm::Module &module);
/// The calls in `function` to primitives that have any of `properties`.
llvm::SmallVector<llvm::CallInst *> callsWith(Property properties, llvm::Function &function);

/// Replaces each call to `primitive` with the value that `expand` emits in its place.
void expandCalls(Primitive primitive, llvm::Module &module,
                 llvm::function_ref<llvm::Value *(llvm::IRBuilder<> &)> expand);

/// Whether any code in `module` spins.
bool hasSpins(llvm::Module &module);

} // namespace cucc::codegen
