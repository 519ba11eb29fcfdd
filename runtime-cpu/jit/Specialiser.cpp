#include "runtime-cpu/jit/Specialiser.h"

#include "runtime-cpu/jit/Buffers.h"
#include "runtime-cpu/support/Bits.h"
#include "runtime-cpu/support/Error.h"
#include "runtime-cpu/support/Settings.h"

#include <algorithm>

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
/// Specialising is assumed to save one part in this many of a kernel's time. If it saves nothing,
/// compiling has then cost at most as large a part.
constexpr Nanoseconds kPartsPerSaving = 4;

bool isEager() { return settings().engine == Engine::Specialised; }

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
      areApart(words, watched.disjointPointers) ? watched.disjointPointers : 0;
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
  std::shared_ptr<Version> added =
      versions.emplace_back(std::make_shared<Version>(general, compileTime));
  ArgumentGuarantees &guarantees = added->request.guarantees;
  guarantees = {fixedWords, disjointPointers};
  forEachBit(fixedWords, [&](unsigned word) { guarantees.words[word] = words[word]; });
  lock.unlock();
  if (isEager())
    added->compilation.obtain(true);
  return added;
}

/// Stops specialising on the argument words that differ between launches. An argument such as the
/// number of a time step would otherwise keep any one version from becoming hot.
void Specialiser::giveUpOnChangingWords(const uint32_t *words) {
  std::erase_if(versions, [&](const std::shared_ptr<Version> &version) {
    if (version->compilation.hasStarted())
      return false;
    changingWords |= differingWords(version->request.guarantees, words);
    return true;
  });
}

void Specialiser::account(Version &version, Nanoseconds spent, double expected) {
  Compilation &compilation = version.compilation;
  if (compiled >= kMaxCompiled && !compilation.hasStarted())
    return;
  const Nanoseconds saved =
      compilation.account(spent / kPartsPerSaving, expected / kPartsPerSaving);
  if (saved * kPartsPerSaving + expected > kBeforeLookingInCache &&
      !version.soughtInCache.exchange(true))
    compilation.obtain(false);
  if (compilation.hasStarted() && !version.isCounted.exchange(true))
    ++compiled;
}

Specialiser::Version::Version(const KernelRequest &general, Nanoseconds compileTime)
    : request(general), compilation(request, compileTime, Compilation::Urgency::InBackground,
                                    [this](const Compiled &result) { install(result); }) {}

void Specialiser::Version::install(const Compiled &result) {
  if (!result.succeeded)
    return;
  try {
    code = std::make_unique<SimdKernel>(result.data, request);
    published = code.get();
  } catch (const std::exception &error) {
    // The general code still works.
    if (isEager())
      report("kernel %s cannot be specialised: %s", demangle(request.kernel.name).c_str(),
             error.what());
  }
}

} // namespace cucc::runtime
