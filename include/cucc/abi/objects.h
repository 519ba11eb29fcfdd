// The contract between generated code and the runtime. Objects that users have built depend on
// every layout and name here, so changing any of them needs a new kFormatVersion.
#ifndef CUCC_ABI_H
#define CUCC_ABI_H

#include <stdint.h>

namespace cucc {
namespace abi {

constexpr uint32_t kFormatVersion = 1;
constexpr uint32_t kWarpSize = 32;

/// A block's shared memory is one arena, and a 32-bit shared address is an offset into it. The
/// kernel's static and dynamic variables lie below kLinkedSharedOffset, and LinkedShared variables
/// lie above it. Nothing lies below kFirstSharedOffset, so no variable has the shared address 0.
constexpr uint32_t kSharedArenaAlignment = 1024;
constexpr uint32_t kFirstSharedOffset = 1024;
constexpr uint32_t kLinkedSharedOffset = 512 * 1024;
constexpr uint32_t kSharedArenaBytes = 1024 * 1024;

struct Dim3 {
  uint32_t x, y, z;
};

/// What the threads of one running block have in common.
struct Block {
  Dim3 index, size, gridSize;
  uint32_t dynamicSharedBytes;
  char *shared;
  char *dynamicShared; ///< shared + Kernel::dynamicSharedOffset
};

struct Thread {
  Dim3 index;
  uint32_t rank; ///< The linear index in the block.
  Block *block;
};

/// Where one argument lies in a launch's parameter buffer.
struct Parameter {
  uint32_t offset, size;
};
constexpr uint32_t kParameterAlignment = 256;

enum KernelFlags : uint32_t {
  kSuspends = 1,         ///< May reach a barrier, a collective, __cucc_converge or __cucc_spin.
  kWaits = 2,            ///< May reach __cucc_spin, so may depend on another block's progress.
  kFibersOnly = 4,       ///< Has no portable IR to vectorise.
  kFlushesDenormals = 8, ///< Must run with the CPU set to flush denormal operands and results.
  kAtomics = 16,         ///< May reach an atomic operation, so its blocks may contend.
  kCallsOtherUnits = 32, ///< May reach a function that another object defines.
  kRarelyWaits = 64,     ///< Replaces kWaits if the only loops that yield are unlikely to be waits.
  kStackless = 128,      ///< Its entry runs all threads of the block, as stackless.h describes.
};

struct Kernel {
  const char *name;
  void (*entry)(const void *parameters); ///< Runs the thread __cucc_thread.
  const Parameter *parameters;
  uint32_t parameterCount, parameterBytes;
  uint32_t staticSharedBytes, dynamicSharedOffset;
  uint32_t localBytes;         ///< The size of one thread's stack variables, ignoring recursion.
  uint32_t maxThreadsPerBlock; ///< From __launch_bounds__, or 0.
  uint32_t instructions;       ///< The size of the portable IR, which predicts the JIT's time.
  uint32_t flags;
};

enum VariableKind : uint32_t { kDeviceVariable, kConstantVariable, kManagedVariable };

struct Variable {
  const char *name;
  void *address;
  uint64_t bytes;
  uint32_t kind;
  uint32_t readOnly; ///< The variable lies in pages that cannot be written.
};

/// A __shared__ variable that other units may reach. Registration sets *offset if it is still 0.
struct LinkedShared {
  uint32_t *offset;
  uint32_t bytes, alignment;
};

struct Symbol {
  const char *name;
  const void *address;
};

/// The device code of one translation unit.
struct Module {
  uint32_t formatVersion;
  uint32_t architecture; ///< __CUDA_ARCH__
  uint32_t kernelCount, variableCount, linkedSharedCount, symbolCount;
  const Kernel *kernels;
  const Variable *variables;
  const LinkedShared *linkedShared;
  const Symbol *symbols; ///< The variables and functions that SIMD kernels may import.
  const void *bitcode;   ///< The portable IR.
  uint64_t bitcodeBytes;
  uint8_t digest[16]; ///< The hash of the bitcode.
};

/// The name, among a module's symbols, of the record from which the sanitizer compiles checked
/// code.
constexpr const char *kCheckableName = "cucc.checkable";
struct Checkable {
  const void *bitcode; ///< The IR from before any optimisation, compressed by zstd.
  uint64_t compressedBytes, bytes, digest;
  /// One mask for each kernel, with a bit for each 8-byte word of its parameters that it may use as
  /// an address.
  const uint64_t *addressWords;
  uint32_t contractsMultiplyAdd, flushesDenormals;
};

/// A module with a symbol of this name has no IR, and its code finds the running device's copy of
/// each variable through __cucc_locate_variable. The symbol's address is the address of the
/// module's only variable if that variable's type can hold an address, and otherwise null.
constexpr const char *kLocatesVariablesName = "cucc.locates-variables";

} // namespace abi
} // namespace cucc

// Device code also calls the primitives of primitives.def.
extern "C" {

/// The CUDA thread that this OS thread is running.
extern __thread cucc::abi::Thread *__cucc_thread __attribute__((tls_model("initial-exec")));

/// `handles` pairs the names of kernels and variables with the addresses that host code knows
/// them by. A name that `module` lacks is defined by another unit.
void __cucc_register_module(const cucc::abi::Module *module, const cucc::abi::Symbol *handles,
                            uint32_t handleCount);
void __cucc_unregister_module(const cucc::abi::Module *module);

/// Translates `address`, which lies in a registered variable, to the running kernel's copy of that
/// variable. Returns `address` unchanged outside kernels, and whenever __cucc_serves_other_devices
/// is false.
void *__cucc_locate_variable(void *address);
extern bool __cucc_serves_other_devices;
}

#endif
