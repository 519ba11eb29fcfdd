// The images that the JIT makes and the runtime loads. Loading an image does not need LLVM, so a
// cached kernel runs without the JIT. Only the cache stores images, so their format is free to
// change.
#pragma once

#include "simd.h"

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace cucc::jit {

/// An image consists of:
///  - this header;
///  - `codeBytes` of position-independent code, constants and data, to map at a page boundary;
///  - `relocationCount` Relocations;
///  - `importCount` names, each ending in NUL.
///
/// The loader stores each name's address in the table at `importTableOffset` of the code. A name is
/// one of the module's symbols, or else one that the runtime, SLEEF or the C library exports.
struct ImageHeader {
  uint64_t scratchBytes;
  SpecialisationCandidates candidates;
  /// Whether a block may start again if each of its threads has not started, or waits at a barrier
  /// or a collective.
  uint64_t restartsAtWaits;
  /// Whether the code looks at Thread::hasSoleUse. The pointers that it then updates plainly, in a
  /// mask as in ArgumentGuarantees, must lead into device memory.
  uint64_t gainsBySoleUse, updatedPointers;
  int64_t compileTime; ///< As predicted, in nanoseconds.
  uint32_t codeBytes, entryOffset;
  uint32_t importCount, importTableOffset;
  /// The bytes from `dataOffset` on are writable, and are followed by zeros up to `mappedBytes`.
  uint32_t dataOffset, mappedBytes, relocationCount;
};

/// A word of data, to which the loader adds the address of an import or else of the image.
struct Relocation {
  static constexpr uint32_t kImage = ~0U;
  uint32_t offset, import;
};

/// In place of this import's address, the table holds its offset from the thread pointer.
inline constexpr const char *kThreadVariable = "__cucc_thread";

/// The name under which an image that was made from several units imports `symbol` from unit number
/// `unit`.
inline std::string nameInUnit(std::string_view symbol, size_t unit) {
  return "unit" + std::to_string(unit) + "." + std::string(symbol);
}

/// Returns the module's abi::Checkable, or null if the module has none, as when an early release
/// built it.
inline const abi::Checkable *checkableOf(const abi::Module &module) {
  for (const abi::Symbol &symbol : std::span(module.symbols, module.symbolCount))
    if (std::string_view(symbol.name) == abi::kCheckableName)
      return static_cast<const abi::Checkable *>(symbol.address);
  return nullptr;
}

/// Returns a mask with a bit for each 8-byte word of `parameters`, set if a launch with them may
/// use that word as an address.
using UsedWords = uint64_t (*)(const void *parameters);

/// Offsets in the text of a PTX module.
struct TextRange {
  uint32_t begin, end;
};

/// A kernel of a PTX module that is compiled when it is first used.
struct DeferredKernel {
  const char *name;
  /// Where its own body begins, and those of the functions that it calls, in ascending order.
  const uint32_t *bodies;
  uint64_t bodyCount;
};

struct PtxModule {
  const abi::Module *code;
  const TextRange *bodies; ///< The bodies of functions, with their braces, in ascending order.
  uint64_t bodyCount;
  const DeferredKernel *kernels; ///< The kernels that `code` lacks.
  uint64_t kernelCount;
};

/// A module's copy for a device other than the first. It holds copies of the module's variables,
/// and of the code and constants that refer to them.
struct Instance {
  struct Definition {
    const char *name; ///< One of the module's symbols.
    const void *address;
    uint64_t isWeak;
  };

  const abi::Module *record; ///< Describes the kernels, once the imports are bound.
  const Definition *definitions;
  uint64_t definitionCount;
};

} // namespace cucc::jit
