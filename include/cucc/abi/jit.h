// What the runtime asks of the JIT's process: a SIMD kernel, a PTX module or checked code. Uses
// nothing of LLVM's, so that the runtime can load a cached kernel without the JIT.
#pragma once

#include "simd.h"

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace cucc::jit {

struct Request {
  std::span<const abi::Module> units; ///< The kernel's own, then those that it may call into.
  const char *kernel;
  abi::Dim3 blockSize;
  const char *cpu; ///< LLVM's name for the CPU to compile for, or empty for this one.
  bool hugeGrid;   ///< gridDim.x * blockDim.x may be 2^31 or more, which makes for slower code.
  ArgumentGuarantees guarantees = {};
};

/// What the image of a kernel from several units calls a symbol of one.
inline std::string nameInUnit(std::string_view symbol, size_t unit) {
  return "unit" + std::to_string(unit) + "." + std::string(symbol);
}

/// An image is this header, then `codeBytes` of position-independent code, constants and data to
/// map at a page boundary, then `pointerCount` Pointers, then `importCount` names, each ending in
/// NUL. The loader stores each name's address in the table at `importTableOffset` of the code. A
/// name is one of the module's symbols, or else one that the runtime, SLEEF or the C library
/// exports.
struct ImageHeader {
  uint64_t scratchBytes;
  SpecialisationCandidates candidates;
  uint32_t codeBytes, entryOffset;
  uint32_t importCount, importTableOffset;
  /// What lies from `dataOffset` on is writable, and zeros follow it up to `mappedBytes`.
  uint32_t dataOffset, mappedBytes, pointerCount;
};

/// A word of data, to which the loader adds the address of an import or else of the image.
struct Pointer {
  static constexpr uint32_t kImage = ~0U;
  uint32_t offset, import;
};

/// In place of this import's address, the table holds its offset from the thread pointer.
inline constexpr const char *kThreadVariable = "__cucc_thread";

inline const abi::Checkable *checkableOf(const abi::Module &module) {
  for (const abi::Symbol &symbol : std::span(module.symbols, module.symbolCount))
    if (std::string_view(symbol.name) == abi::kCheckableName)
      return static_cast<const abi::Checkable *>(symbol.address);
  return nullptr;
}

/// What a device other than the first needs of a module: copies of its variables, and of the code
/// and constants that refer to them.
struct Instance {
  struct Definition {
    const char *name; ///< One of the module's symbols.
    const void *address;
    uint64_t isWeak;
  };

  const abi::Module *record; ///< It describes the kernels, once the imports are bound.
  const Definition *definitions;
  uint64_t definitionCount;
};

/// Is given the image if `vectorised`, and otherwise the reason why the kernel stays on fibers.
using Receiver = void (*)(void *context, bool vectorised, const char *data, size_t bytes);

} // namespace cucc::jit

/// `handler` is given LLVM's fatal errors and failed assertions, and must not return.
extern "C" void cuccJitOnFatalError(void (*handler)(const char *reason));
/// Calls `receive` once before it returns.
extern "C" void cuccJitCompile(const cucc::jit::Request *request, cucc::jit::Receiver receive,
                               void *context);
/// The same for PTX text. The image holds its fiber kernels and variables, and its entry is their
/// abi::Module. Without an image, `receive` is given the diagnostic. `cpu` is as in a Request.
extern "C" void cuccJitCompilePtx(const char *text, size_t bytes, const char *cpu,
                                  cucc::jit::Receiver receive, void *context);
/// The same for the kernel or function `symbol` of a module, with the sanitizer's checks. The entry
/// is a checks::Unit.
extern "C" void cuccJitCompileChecked(const cucc::abi::Module *module, const char *symbol,
                                      const char *cpu, cucc::jit::Receiver receive, void *context);
/// The same for another device's instance of a module. The entry is a jit::Instance.
extern "C" void cuccJitCompileInstance(const cucc::abi::Module *module, const char *cpu,
                                       cucc::jit::Receiver receive, void *context);
/// Gives the device code of an object or an archive as comments that PTX text may end with.
extern "C" void cuccJitReadObjects(const char *file, size_t bytes, cucc::jit::Receiver receive,
                                   void *context);
/// Says where the code at `address` in the ELF `file` came from: its function, file and line, each
/// ending in a newline, and then those of each call that it was inlined into.
extern "C" void cuccJitLocate(const char *file, uint64_t address, cucc::jit::Receiver receive,
                              void *context);
