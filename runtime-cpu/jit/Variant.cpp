#include "runtime-cpu/jit/Variant.h"

#include "runtime-cpu/memory/Allocations.h"
#include "runtime-cpu/support/Bits.h"
#include "runtime-cpu/support/Error.h"
#include "runtime-cpu/support/Settings.h"

#include <cstring>

namespace cucc::runtime {

Variant::Variant(const KernelInfo &function, Units linkedUnits, const LaunchShape &shape,
                 std::atomic<bool> &fallbackReported)
    : shape(shape), function(function), fallbackReported(fallbackReported),
      units(std::move(linkedUnits)) {
  if (settings().engine == Engine::Fibers || !function.unit.bitcode) {
    decided = true;
    reasonForFibers = !function.unit.bitcode   ? "it has no portable IR"
                      : settings().shuffleSeed ? "CUCC_SCHEDULE=shuffle"
                                               : "CUCC_ENGINE=fibers";
  } else if (function.kernel.flags & abi::kFibersOnly) {
    stayOnFibers("it was built without portable IR, as with -G");
  } else {
    const bool atOnce = settings().engine >= Engine::Simd;
    if (const auto compiled = obtainKernel(general, atOnce))
      install(*compiled);
  }
}

const SimdKernel *Variant::simdIfWorthwhile(Nanoseconds spent, double expected) {
  if (decided)
    return simd();
  const auto left = static_cast<Nanoseconds>(expected / settings().threads);
  const Nanoseconds compileTime = predictedCompileTime(function.kernel);
  bool starts = false;
  if (!compilation.hasStarted()) {
    const Nanoseconds total = fiberTime.fetch_add(spent) + spent + left;
    starts = total > compileTime && (left > compileTime || Compilation::isCoreFree()) &&
             compilation.start(general);
  }
  // The thread that starts the JIT waits for it, and so frees a core for it, for at most as long as
  // the launch would last.
  if (starts)
    reasonForFibers = "it was still being compiled";
  if (const std::optional<Compiled> compiled = compilation.take(starts ? left : 0))
    install(*compiled);
  return simd();
}

/// Guesses from a launch's arguments how many items it works on: the number of words in its largest
/// buffer, or a large 64-bit count.
static uint64_t itemsIn(const KernelInfo &function, const char *parameters) {
  // Smaller integers do not matter, and larger ones are seeds, masks or addresses.
  constexpr uint64_t kLeastCount = uint64_t{1} << 26, kMostCount = uint64_t{1} << 40;
  const auto wordAt = [&](size_t offset) {
    uint64_t word;
    memcpy(&word, parameters + offset, sizeof word);
    return word;
  };
  uint64_t most = 0;
  forEachBit(function.addressWords, [&](unsigned index) {
    if (const auto buffer = findAllocation(reinterpret_cast<void *>(wordAt(8 * index))))
      most = std::max(most, buffer->bytes / 4);
  });
  const abi::Kernel &kernel = function.kernel;
  for (const auto [offset, bytes] : std::span(kernel.parameters, kernel.parameterCount))
    if (bytes == 8 && wordAt(offset) >= kLeastCount && wordAt(offset) < kMostCount)
      most = std::max(most, wordAt(offset));
  return most;
}

void Variant::anticipate(const void *parameters, uint64_t blocks) {
  // A cheap kernel on fibers takes about this long for each element of its data.
  constexpr double kNanosecondsPerItem = 2;
  // With more blocks than this, timing the first few on fibers costs little.
  constexpr unsigned kMaxBlocksPerThread = 64;
  const unsigned threads = settings().threads;
  // A lone block is more likely to touch a few of the items than all.
  if (decided || blocks < 2 || blocks > kMaxBlocksPerThread * threads)
    return;
  // In a kernel with atomics, the first blocks may take all the work from a shared queue.
  const double share =
      function.kernel.flags & abi::kAtomics ? 1 : std::min(1.0, double(threads) / blocks);
  const double work =
      kNanosecondsPerItem * itemsIn(function, static_cast<const char *>(parameters));
  if (work * share / threads > predictedCompileTime(function.kernel))
    simdIfWorthwhile(0, work * share);
}

void Variant::install(const Compiled &compiled) {
  if (!compiled.succeeded)
    return stayOnFibers(compiled.data);
  try {
    code = std::make_unique<SimdKernel>(compiled.data, general);
    if (const jit::SpecialisationCandidates &watched = code->code.header.candidates;
        watched.anyValue | watched.smallValue | watched.disjointPointers)
      specialiser.emplace(general, watched);
    decided = true;
    published = code.get();
  } catch (const std::exception &error) {
    stayOnFibers(error.what());
  }
}

void Variant::stayOnFibers(const std::string &reason) {
  decided = true;
  compileError = reason;
  reasonForFibers = compileError.c_str();
  // This is also how a bad name in CUCC_DISABLE_PASSES is reported.
  const bool isOfInterest = settings().engine >= Engine::Simd || !settings().disabledPasses.empty();
  if (isOfInterest && !fallbackReported.exchange(true))
    report("kernel %s runs on fibers: %s", demangle(function.kernel.name).c_str(), reason.c_str());
}

CodeChoice::CodeChoice(Variant &variant, const void *parameters, uint64_t blocks)
    : variant(variant), parameters(parameters) {
  // Looking for a specialised version would take a good part of a launch shorter than this.
  constexpr float kShortest = kMicrosecond;
  const float expected = variant.blockCost() * blocks;
  if (expected == 0)
    variant.anticipate(parameters, blocks);
  if (expected > 0 && expected < kShortest && settings().engine != Engine::Specialised)
    sought = true;
  else if (variant.simd())
    seekVersion();
}

void CodeChoice::seekVersion() {
  if (!variant.specialiser || sought.exchange(true))
    return;
  owned = variant.specialiser->versionFor(parameters);
  version.store(owned.get(), std::memory_order_release);
}

const SimdKernel *CodeChoice::current() const {
  const Specialiser::Version *found = version.load(std::memory_order_acquire);
  return found && found->simd() ? found->simd() : variant.simd();
}

bool CodeChoice::mayImproveOn(const SimdCode *code) const {
  const Specialiser::Version *found = version.load(std::memory_order_acquire);
  return !code || (found && found->simd() != code);
}

const SimdKernel *CodeChoice::account(const SimdCode *code, Nanoseconds spent, double expected) {
  if (!code && variant.simdIfWorthwhile(spent, expected))
    seekVersion();
  else if (Specialiser::Version *found = version.load(std::memory_order_acquire); found && code)
    variant.specialiser->account(*found, spent, expected);
  return current();
}

} // namespace cucc::runtime
