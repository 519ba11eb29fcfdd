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

constexpr size_t kMostCandidates = 8, kMostCompiled = 4;
constexpr Nanoseconds kBeforeLookingInCache = 200 * kMicrosecond;

bool isEager() { return settings().engine == Engine::Specialised; }

/// Only a heap leaves a gap after each allocation and maps nothing twice. Elsewhere a pointer to
/// the end of one could be taken for a pointer into the next.
bool areDisjoint(const uint32_t *words, uint64_t pointers) {
  boost::container::static_vector<const char *, 64> bases;
  bool disjoint = true;
  forEachBit(pointers, [&](unsigned word) {
    const void *pointer;
    memcpy(&pointer, words + word, sizeof pointer);
    const std::optional<Allocation> allocation = disjoint ? findAllocation(pointer) : std::nullopt;
    disjoint = allocation && allocation->origin <= Origin::Array &&
               !std::ranges::count(bases, allocation->base);
    if (disjoint)
      bases.push_back(allocation->base);
  });
  return disjoint;
}

uint64_t differingWords(const ArgumentFacts &facts, const uint32_t *words) {
  uint64_t differing = 0;
  forEachBit(facts.fixedWords, [&](unsigned word) {
    differing |= uint64_t(facts.words[word] != words[word]) << word;
  });
  return differing;
}

} // namespace

std::shared_ptr<Specialiser::Candidate> Specialiser::candidateFor(const void *parameters) {
  const auto *words = static_cast<const uint32_t *>(parameters);
  const uint64_t disjointPointers =
      areDisjoint(words, wishes.disjointPointers) ? wishes.disjointPointers : 0;
  std::unique_lock lock(mutex);
  uint64_t fixedWords = wishes.anyValue;
  forEachBit(wishes.smallValue, [&](unsigned word) {
    fixedWords |= uint64_t(words[word] <= jit::SpecialisationCandidates::kSmall) << word;
  });
  // One that was compiled before some words were seen to change may know more than is asked.
  for (const std::shared_ptr<Candidate> &candidate : candidates)
    if (const ArgumentFacts &facts = candidate->facts;
        facts.disjointPointers == disjointPointers &&
        !(fixedWords & ~changingWords & ~facts.fixedWords) && !differingWords(facts, words))
      return candidate;

  if (candidates.size() >= kMostCandidates && !isEager())
    giveUpOnChangingWords(words);
  fixedWords &= ~changingWords;
  if (!(fixedWords | disjointPointers) || (compiled >= kMostCompiled && !isEager()))
    return nullptr;
  std::shared_ptr<Candidate> added = candidates.emplace_back(std::make_shared<Candidate>());
  added->facts = {fixedWords, disjointPointers};
  forEachBit(fixedWords, [&](unsigned word) { added->facts.words[word] = words[word]; });
  lock.unlock();
  if (isEager())
    obtain(*added);
  return added;
}

/// An argument such as a step's number would otherwise hide those that never change.
void Specialiser::giveUpOnChangingWords(const uint32_t *words) {
  std::erase_if(candidates, [&](const std::shared_ptr<Candidate> &candidate) {
    if (candidate->decided)
      return false;
    changingWords |= differingWords(candidate->facts, words);
    return true;
  });
}

void Specialiser::account(Candidate &candidate, Nanoseconds spent, double expected) {
  if (const std::optional<Compiled> result = candidate.compilation.take())
    install(candidate, *result);
  if (candidate.decided || compiled >= kMostCompiled)
    return;
  const double total = (candidate.spent += spent) + expected;
  if (total > kBeforeLookingInCache && !candidate.soughtInCache.exchange(true))
    obtain(candidate);
  // Specialising gains less than vectorising did, so it waits longer.
  if (total > 2 * predictedCompileTime(function.kernel) && Compilation::isCoreFree() &&
      !candidate.decided.exchange(true)) {
    ++compiled;
    candidate.compilation.start(units, function.kernel, shape, candidate.facts);
  }
}

void Specialiser::obtain(Candidate &candidate) {
  const std::optional<Compiled> result =
      obtainKernel(units, function.kernel, shape, candidate.facts, isEager());
  if (result && !candidate.decided.exchange(true)) {
    ++compiled;
    install(candidate, *result);
  }
}

void Specialiser::install(Candidate &candidate, const Compiled &result) {
  if (!result.vectorised)
    return;
  try {
    candidate.code = std::make_unique<SimdKernel>(result.data, units, function.kernel);
    candidate.published = candidate.code.get();
  } catch (const std::exception &error) {
    // The general code serves.
    if (isEager())
      report("kernel %s cannot be specialised: %s", demangle(function.kernel.name).c_str(),
             error.what());
  }
}

} // namespace cucc::runtime
