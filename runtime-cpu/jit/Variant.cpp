#include "runtime-cpu/jit/Variant.h"

#include "runtime-cpu/memory/Protection.h"
#include "runtime-cpu/support/Error.h"
#include "runtime-cpu/support/Settings.h"

namespace cucc::runtime {

Variant::Variant(const KernelInfo &function, Units linkedUnits, const LaunchShape &shape,
                 std::atomic<bool> &fallbackReported)
    : shape(shape), function(function), fallbackReported(fallbackReported),
      units(std::move(linkedUnits)),
      compilation(general, guessedCompileTime(function.kernel), Compilation::Urgency::Urgent,
                  [this](const Compiled &compiled) { install(compiled); }) {
  if (settings().engine == Engine::Fibers || !function.unit.bitcode) {
    decided = true;
    reasonForFibers = !function.unit.bitcode   ? "it has no portable IR"
                      : settings().shuffleSeed ? "CUCC_SCHEDULE=shuffle"
                                               : "CUCC_ENGINE=fibers";
  } else if (function.kernel.flags & abi::kFibersOnly) {
    stayOnFibers("it was built without portable IR, as with -G");
  } else {
    compilation.obtain(settings().engine >= Engine::Simd);
    // Earlier processes are weaker evidence of what this one will do than its own past is.
    if (!decided)
      compilation.addHistory(recordedFiberTime(general) / 2);
  }
}

const char *Variant::whyOnFibers() const {
  if (const char *reason = reasonForFibers)
    return reason;
  return compilation.isRunning() ? "it was still being compiled"
                                 : "too short to be worth compiling";
}

const SimdKernel *Variant::simdIfWorthwhile(Nanoseconds spent, double expected) {
  if (decided)
    return simd();
  const Nanoseconds total = compilation.account(spent, expected);
  // The time is recorded whenever it has doubled, which costs little and needs nothing at exit.
  constexpr Nanoseconds kLeastRecorded = 2 * kMillisecond;
  if (Nanoseconds known = recorded; !decided && total > std::max(2 * known, kLeastRecorded) &&
                                    recorded.compare_exchange_strong(known, total))
    recordFiberTime(general, total - known);
  return simd();
}

Handover Variant::takeOver(const BlockProgress &progress, const SimdKernel &best, Nanoseconds spent,
                           double expected) {
  const jit::ImageHeader &header = code->code.header;
  if (!progress.started || (progress.areAllAtWaits && header.restartsAtWaits))
    return {&best};
  if (!progress.haveAllEnded)
    return {};
  std::call_once(finisherSought, [&] {
    finisherCompilation.emplace(finishing, header.compileTime, Compilation::Urgency::Urgent,
                                [this](const Compiled &compiled) { installFinisher(compiled); });
    finisherCompilation->obtain(false);
  });
  finisherCompilation->account(spent, expected);
  const SimdKernel *found = publishedFinisher;
  return found ? Handover{&best, found, progress.started} : Handover();
}

void Variant::installFinisher(const Compiled &compiled) try {
  if (compiled.succeeded)
    publishedFinisher = (finisher = std::make_unique<SimdKernel>(compiled.data, finishing)).get();
} catch (const std::exception &) {
  return; // The block ends on fibers.
}

void Variant::anticipate(const void *parameters, abi::Dim3 grid) {
  // With more blocks than this, timing the first few on fibers costs little.
  constexpr unsigned kMaxBlocksPerThread = 64;
  // This is on the low side, since a launch that is timed on fibers can still be compiled.
  constexpr double kNanosecondsPerInstruction = 0.2;
  if (decided || !function.estimateWork || volume(grid) > kMaxBlocksPerThread * settings().threads)
    return;
  // The first and the last thread often have special work.
  const abi::Dim3 block = shape.block;
  const abi::Dim3 builtins[] = {{block.x / 2, block.y / 2, block.z / 2}, {}, block, grid};
  const DeviceAccess access;
  const double perBlock =
      kNanosecondsPerInstruction * function.estimateWork(parameters, builtins) * volume(block);
  // A launch takes as long as a block, however many cores are idle meanwhile.
  compilation.anticipate(perBlock * volume(grid), perBlock);
}

void Variant::install(const Compiled &compiled) {
  if (!compiled.succeeded)
    return stayOnFibers(compiled.data);
  try {
    code = std::make_unique<SimdKernel>(compiled.data, general);
    if (const jit::SpecialisationCandidates &watched = code->code.header.candidates;
        watched.anyValue | watched.smallValue | watched.disjointPointers)
      specialiser.emplace(general, code->code.header);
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

CodeChoice::CodeChoice(Variant &variant, const void *parameters, abi::Dim3 grid)
    : variant(variant), parameters(parameters) {
  // Looking for a specialised version would take a good part of a launch shorter than this.
  constexpr float kShortest = kMicrosecond;
  const float expected = variant.blockCost() * volume(grid);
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
