#include "runtime-cpu/jit/Jit.h"

#include "cucc/abi/jit.h"
#include "cucc/abi/jit_transport.h"
#include "runtime-cpu/device/Observer.h"
#include "runtime-cpu/jit/DiskCache.h"
#include "runtime-cpu/jit/JitProcess.h"
#include "runtime-cpu/support/HostState.h"
#include "runtime-cpu/support/Settings.h"

namespace cucc::runtime {
namespace {

using jit::bytesOf;

/// Builds a cache key from the identities of the JIT and the CPU, the relevant settings, and the
/// `parts` that identify a job.
std::string cacheKey(std::initializer_list<std::string_view> parts) {
  std::string key(bytesOf(identities()));
  key += settings().cpu + ' ' + settings().disabledPasses;
  for (const std::string_view part : parts)
    key.append(1, ' ').append(part);
  return key;
}

std::string cacheKey(const KernelRequest &request) {
  std::string digests;
  for (const abi::Module &unit : request.units)
    digests += bytesOf(unit.digest);
  return cacheKey({"kernel", request.kernel.name, digests, bytesOf(request.shape.block),
                   bytesOf(request.shape.hugeGrid), bytesOf(request.guarantees),
                   bytesOf(request.finishesBlock)});
}

/// Returns the key of a job that compiles the module's unoptimised IR and imports its other
/// symbols. The key covers the symbols' names, because they depend on how the object was optimised.
std::string cacheKey(std::string_view job, const abi::Module &module, std::string_view detail) {
  const abi::Checkable &unit = *jit::checkableOf(module);
  std::string names;
  for (const abi::Symbol &symbol : symbolsOf(module))
    names.append(symbol.name).push_back(' ');
  return cacheKey({job, bytesOf(unit.digest), bytesOf(unit.contractsMultiplyAdd),
                   bytesOf(unit.flushesDenormals), bytesOf(jit::hashOf(names)), detail});
}

Compiled decode(const std::string &answer) {
  if (jit::Outcome(answer[0]) == jit::Outcome::Postponed)
    return {false, "", std::stoll(answer.substr(1))};
  return {jit::Outcome(answer[0]) == jit::Outcome::Result, answer.substr(1)};
}

std::optional<Compiled> findInCache(const std::string &key) {
  const std::string answer = readCache(key);
  return answer.empty() ? std::nullopt : std::optional(decode(answer));
}

/// Runs a job and waits for its answer. The program cannot continue without the answer, so the job
/// has no budget.
Compiled ask(const jit::Job &job, const std::string &key = "") try {
  return decode(JitRequest(job, key, {}).answer());
} catch (const std::runtime_error &error) {
  return {false, error.what()};
}

/// Runs a job unless its answer is cached. `activity` names that work in the profile.
Compiled obtain(const jit::Job &job, const std::string &key, const char *activity) {
  if (std::optional<Compiled> cached = findInCache(key))
    return *cached;
  const Profiled profiled([&] { return Activity{Activity::Compilation, activity}; });
  return ask(job, key);
}

std::string_view portableIrOf(const abi::Module &module) {
  return {static_cast<const char *>(module.bitcode), module.bitcodeBytes};
}

jit::UnoptimisedUnit unoptimisedIrOf(const abi::Module &module) {
  const abi::Checkable &record = *jit::checkableOf(module);
  jit::UnoptimisedUnit unit{
      record, {static_cast<const char *>(record.bitcode), record.compressedBytes}, {}};
  for (const abi::Symbol &symbol : symbolsOf(module))
    unit.symbols.emplace_back(symbol.name);
  return unit;
}

/// The budget is there to stop a compilation that has run away, so it is far above any usual need.
jit::Budget budgetFor(const abi::Kernel &kernel) {
  const Nanoseconds usual = 60'000 * kMillisecond + 20 * guessedCompileTime(kernel);
  return {settings().jitBudget ? settings().jitBudget : usual, settings().hostMemory / 2};
}

} // namespace

std::function<Compiled()> requestKernel(const KernelRequest &request, Nanoseconds allowance) try {
  const std::string key = cacheKey(request);
  if (std::optional<Compiled> cached = findInCache(key);
      cached && (!cached->postponedUntil || (allowance && cached->postponedUntil > allowance)))
    return [cached = std::move(*cached)] { return cached; };
  const auto &[kernel, units, shape, guarantees, finishesBlock] = request;
  jit::KernelJob job{kernel.name,    {},         shape.block,
                     shape.hugeGrid, guarantees, settings().cpu,
                     finishesBlock,  allowance};
  std::ranges::transform(units, std::back_inserter(job.units), portableIrOf);
  return [sent = std::make_shared<JitRequest>(job, key, budgetFor(kernel)),
          name = std::string(kernel.name), block = shape.block]() -> Compiled {
    try {
      const Profiled profiled([&] { return Activity{Activity::Compilation, name, block}; });
      return decode(sent->answer());
    } catch (const std::exception &error) {
      return {false, error.what()};
    }
  };
} catch (const std::exception &error) {
  return [failure = Compiled{false, error.what()}] { return failure; };
}

std::optional<Compiled> obtainKernel(const KernelRequest &request, bool mayCompile) try {
  return mayCompile ? requestKernel(request, 0)() : findInCache(cacheKey(request));
} catch (const std::exception &error) {
  return Compiled{false, error.what()};
}

Nanoseconds guessedCompileTime(const abi::Kernel &kernel) {
  constexpr Nanoseconds kForAnyKernel = 6 * kMillisecond, kPerInstruction = 60 * kMicrosecond;
  // Each loop that yields splits the kernel, and the code that follows it is copied.
  constexpr Nanoseconds kGrowthFromSpins = 3;
  const bool spins =
      kernel.flags & (abi::kWaits | abi::kRarelyWaits) && !(kernel.flags & abi::kCallsOtherUnits);
  return kForAnyKernel + kPerInstruction * kernel.instructions * (spins ? kGrowthFromSpins : 1);
}

Nanoseconds recordedFiberTime(const KernelRequest &request) {
  return readTally(cacheKey(request)) * kMillisecond;
}

void recordFiberTime(const KernelRequest &request, Nanoseconds more) {
  addToTally(cacheKey(request), more / kMillisecond);
}

Compiled compilePtx(std::string_view text, std::string_view kernel) {
  const PreservedHostState preserved;
  return obtain(jit::PtxJob{text, kernel}, cacheKey({"PTX", kernel, text}),
                kernel.empty() ? "PTX module" : "PTX kernel");
}

Compiled compileChecked(const abi::Module &module, const char *symbol) {
  if (!jit::checkableOf(module))
    return {false, "an older cucc built it"};
  return obtain(jit::CheckedJob{unoptimisedIrOf(module), symbol},
                cacheKey("checked", module, symbol), "checked code");
}

Compiled compileUsedWords(const abi::Module &module, const abi::Kernel &kernel) {
  if (!module.bitcode)
    return {false, "it has no portable IR"};
  return obtain(jit::UsedWordsJob{portableIrOf(module), kernel.name},
                cacheKey({"used words", kernel.name, bytesOf(module.digest)}),
                "tests of whether host pointers are used");
}

Compiled compileInstance(const abi::Module &module) {
  const PreservedHostState preserved;
  const jit::InstanceJob job{unoptimisedIrOf(module), portableIrOf(module),
                             module.kernelCount != 0};
  return obtain(job, cacheKey("instance", module, bytesOf(module.digest)), "device variables");
}

Compiled readObjects(std::string_view contents) { return ask(jit::ReadObjectsJob{contents}); }

std::string locateInSource(const char *path, uint64_t address) {
  const Compiled answer = ask(jit::LocateJob{path, address});
  return answer.succeeded ? answer.data : "";
}

} // namespace cucc::runtime
