// The jobs that the runtime gives the JIT's process, and the answers. Both sides come from one
// build, so nothing here is a stored format. jit_transport.h says how they are transmitted.
//
// A structure that holds views lists its members in `fields`, and is encoded member by member.
#pragma once

#include "simd.h"

#include <string_view>
#include <tuple>
#include <variant>
#include <vector>

namespace cucc::jit {

/// Vectorises a kernel. The answer is an image whose entry is a jit::Entry.
struct KernelJob {
  std::string_view kernel;
  /// The portable IR of the kernel's own unit, then of the units that it may call.
  std::vector<std::string_view> units;
  abi::Dim3 blockSize;
  bool hugeGrid; ///< gridDim.x * blockDim.x may be 2^31 or more, which makes for slower code.
  ArgumentGuarantees guarantees;
  std::string_view cpu; ///< LLVM's name for the CPU to compile for, or empty for the runtime's.
  bool finishesBlock;   ///< The code honours jit::Thread::firstRank.
  /// The job is postponed if it is predicted to take more nanoseconds than this. 0 means no limit.
  int64_t allowance;

  auto fields() {
    return std::tie(kernel, units, blockSize, hugeGrid, guarantees, cpu, finishesBlock, allowance);
  }
};

/// Compiles a PTX module for fibers. The answer is an image whose entry is a jit::PtxModule.
struct PtxJob {
  std::string_view text;
  /// If this names a jit::DeferredKernel, the image holds only that kernel, and imports the
  /// variables from the module's first image.
  std::string_view kernel;

  auto fields() { return std::tie(text, kernel); }
};

/// The unoptimised device code that an object holds.
struct UnoptimisedUnit {
  abi::Checkable record; ///< Its pointers are meaningless in the JIT.
  std::string_view compressed;
  std::vector<std::string_view> symbols; ///< The symbols that an image may import from the object.

  auto fields() { return std::tie(record, compressed, symbols); }
};

/// Compiles a kernel or a function for the sanitizer. The answer is an image whose entry is a
/// checks::Unit.
struct CheckedJob {
  UnoptimisedUnit unit;
  std::string_view symbol;

  auto fields() { return std::tie(unit, symbol); }
};

/// Finds which pointers a kernel's launches may use. The answer is an image whose entry is a
/// jit::UsedWords.
struct UsedWordsJob {
  std::string_view portable, kernel;

  auto fields() { return std::tie(portable, kernel); }
};

/// Compiles a module for another device. The answer is an image whose entry is a jit::Instance.
struct InstanceJob {
  UnoptimisedUnit unit;
  std::string_view portable; ///< The unit's portable IR, if it has any.
  bool hasKernels;

  auto fields() { return std::tie(unit, portable, hasKernels); }
};

/// The answer is the device code of an object or an archive, as comments to append to PTX text.
struct ReadObjectsJob {
  std::string_view contents;

  auto fields() { return std::tie(contents); }
};

/// Finds the source of the code at `address` in an ELF file. The answer has three lines, for its
/// function, file and line, and then three for each call that it was inlined into.
struct LocateJob {
  std::string_view path;
  uint64_t address;

  auto fields() { return std::tie(path, address); }
};

using Job = std::variant<KernelJob, PtxJob, CheckedJob, UsedWordsJob, InstanceJob, ReadObjectsJob,
                         LocateJob>;

/// The resources that one job may use. 0 means no limit.
struct Budget {
  int64_t processorNanoseconds = 0;
  uint64_t memoryBytes = 0;
};

struct Request {
  Job job;
  Budget budget;
  uint64_t cpuIdentity;
  std::string_view cacheFile, cacheKey; ///< Where the JIT stores the answer, if anywhere.
  /// Whether the JIT may go on for a moment after the program has ended, to fill the cache.
  bool mayOutliveProgram;

  auto fields() {
    return std::tie(job, budget, cpuIdentity, cacheFile, cacheKey, mayOutliveProgram);
  }
};

/// The first byte of an answer.
enum class Outcome : char {
  Result = 'I',
  Refusal = 'R', ///< Followed by why the job cannot be done. It is cached like a result.
  /// Followed by the predicted nanoseconds, in decimal. It is cached until a result replaces it.
  Postponed = 'P',
  Failure = 'F', ///< Followed by why the JIT's process has ended.
};

} // namespace cucc::jit
