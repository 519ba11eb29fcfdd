#include "runtime-cpu/jit/Specialiser.h"

#include "runtime-cpu/memory/Allocations.h"
#include "runtime-cpu/support/Bits.h"
#include "runtime-cpu/support/Error.h"
#include "runtime-cpu/support/Settings.h"

#include <boost/container/static_vector.hpp>

#include <algorithm>
#include <cstring>

namespace cucc::runtime {
namespace {

using jit::ArgumentGuarantees;

/// With more sets of values than this, some arguments evidently change all the time.
constexpr size_t kMaxVersions = 8;
/// This bounds the time that is spent on compiling one kernel.
constexpr size_t kMaxCompiled = 4;
/// The disk cache is not searched until a kernel has run this long, since opening a file would not
/// pay off.
constexpr Nanoseconds kBeforeLookingInCache = 200 * kMicrosecond;

bool isEager() { return settings().engine == Engine::Specialised; }

/// Returns whether the pointers point into different allocations. Only heap allocations count,
/// because a heap leaves a gap after each allocation and maps nothing twice. Elsewhere, a pointer
/// to the end of one allocation could be mistaken for a pointer into the next.
bool areDisjoint(const uint32_t *words, uint64_t pointers) {
  boost::container::static_vector<const char *, 64> bases;
  bool disjoint = true;
  forEachBit(pointers, [&](unsigned word) {
    const void *pointer;
    memcpy(&pointer, words + word, sizeof pointer);
    const std::optional<Allocation> allocation = disjoint ? findAllocation(pointer) : std::nullopt;
    disjoint = allocation && allocation->source <= MemorySource::Array &&
               !std::ranges::count(bases, allocation->base);
    if (disjoint)
      bases.push_back(allocation->base);
  });
  return disjoint;
}

uint64_t differingWords(const ArgumentGuarantees &guarantees, const uint32_t *words) {
  uint64_t differing = 0;
  forEachBit(guarantees.fixedWords, [&](unsigned word) {
    differing |= uint64_t(guarantees.words[word] != words[word]) << word;
  });
  return differing;
}

} // namespace

std::shared_ptr<Specialiser::Version> Specialiser::versionFor(const void *parameters) {
  const auto *words = static_cast<const uint32_t *>(parameters);
  const uint64_t disjointPointers =
      areDisjoint(words, watched.disjointPointers) ? watched.disjointPointers : 0;
  std::unique_lock lock(mutex);
  uint64_t fixedWords = watched.anyValue;
  forEachBit(watched.smallValue, [&](unsigned word) {
    fixedWords |= uint64_t(words[word] <= jit::SpecialisationCandidates::kSmall) << word;
  });
  // A version that was made before some words were seen to change may fix more words than needed.
  for (const std::shared_ptr<Version> &version : versions)
    if (const ArgumentGuarantees &guarantees = version->request.guarantees;
        guarantees.disjointPointers == disjointPointers &&
        !(fixedWords & ~changingWords & ~guarantees.fixedWords) &&
        !differingWords(guarantees, words))
      return version;

  if (versions.size() >= kMaxVersions && !isEager())
    giveUpOnChangingWords(words);
  fixedWords &= ~changingWords;
  if (!(fixedWords | disjointPointers) || (compiled >= kMaxCompiled && !isEager()))
    return nullptr;
  std::shared_ptr<Version> added = versions.emplace_back(std::make_shared<Version>(general));
  ArgumentGuarantees &guarantees = added->request.guarantees;
  guarantees = {fixedWords, disjointPointers};
  forEachBit(fixedWords, [&](unsigned word) { guarantees.words[word] = words[word]; });
  lock.unlock();
  if (isEager())
    obtain(*added);
  return added;
}

/// Stops specialising on the argument words that differ between launches. An argument such as the
/// number of a time step would otherwise keep any one version from becoming hot.
void Specialiser::giveUpOnChangingWords(const uint32_t *words) {
  std::erase_if(versions, [&](const std::shared_ptr<Version> &version) {
    if (version->decided)
      return false;
    changingWords |= differingWords(version->request.guarantees, words);
    return true;
  });
}

void Specialiser::account(Version &version, Nanoseconds spent, double expected) {
  if (const std::optional<Compiled> result = version.compilation.take())
    install(version, *result);
  if (version.decided || compiled >= kMaxCompiled)
    return;
  const double total = (version.spent += spent) + expected;
  if (total > kBeforeLookingInCache && !version.soughtInCache.exchange(true))
    obtain(version);
  // Specialising gains less than vectorising does, so its threshold is higher.
  if (total > 2 * predictedCompileTime(general.kernel) && Compilation::isCoreFree() &&
      !version.decided.exchange(true)) {
    ++compiled;
    version.compilation.start(version.request);
  }
}

void Specialiser::obtain(Version &version) {
  const std::optional<Compiled> result = obtainKernel(version.request, isEager());
  if (result && !version.decided.exchange(true)) {
    ++compiled;
    install(version, *result);
  }
}

void Specialiser::install(Version &version, const Compiled &result) {
  if (!result.succeeded)
    return;
  try {
    version.code = std::make_unique<SimdKernel>(result.data, general);
    version.published = version.code.get();
  } catch (const std::exception &error) {
    // The general code still works.
    if (isEager())
      report("kernel %s cannot be specialised: %s", demangle(general.kernel.name).c_str(),
             error.what());
  }
}

} // namespace cucc::runtime
