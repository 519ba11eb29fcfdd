// A unit of checked code is one kernel or function, together with what it calls in its own file.
// For a call through a pointer or into another file, checked code passes the unchecked function's
// address to __cucc_check_callee, which finds that function's unit. Units are never
// unloaded, since findings refer to their sites.

#include "runtime-cpu/sanitizer/CheckedCode.h"

#include "runtime-cpu/module/Module.h"
#include "runtime-cpu/sanitizer/Buffers.h"
#include "runtime-cpu/support/Bits.h"

#include <regex.h>

namespace cucc::runtime::sanitizer {
namespace {

constexpr std::string_view kDevicePrefix = "__cucc_device.";

/// A function of an object, and its checked form.
struct CheckedFunction {
  const void *original;
  void *checked; ///< Null if there is none.
  std::weak_ptr<Module> module;
};

class CheckedUnits {
public:
  /// Returns the checked form of `function`, compiling it on first use. If `module` is null, all
  /// modules are searched for the function.
  const CheckedFunction &checkedFormOf(const void *function, const abi::Module *module) {
    const std::lock_guard lock(mutex);
    const CheckedFunction *&known = functions[function];
    // If the cached form's module has been unloaded, another module may now occupy the same
    // address.
    if (!known || (known->checked && known->module.expired()))
      known = new CheckedFunction(find(function, module));
    return *known;
  }

  const checks::Site *site(uint32_t id) {
    const std::lock_guard lock(siteMutex);
    return sites[id];
  }

private:
  CheckedFunction find(const void *function, const abi::Module *only);
  void *load(const abi::Module &module, const char *symbol);

  std::mutex mutex;
  std::unordered_map<const void *, const CheckedFunction *> functions;
  std::deque<LoadedImage> images;
  SpinLock siteMutex;
  std::vector<const checks::Site *> sites;
};

CheckedFunction CheckedUnits::find(const void *function, const abi::Module *only) {
  auto candidates = symbolsAt(function);
  std::erase_if(candidates, [&](const auto &each) { return only && only != &each.first->code; });
  std::string problem = "it was built through C++ source";
  for (const auto &[module, name] : candidates)
    try {
      return {function, load(module->code, name), module};
    } catch (const std::runtime_error &error) {
      problem = error.what();
    }
  if (only || !candidates.empty())
    reportOnce(kUnchecked, function, nullptr, [&](Report &report) {
      const char *name = only ? KernelHandle::find(function).function->kernel.name
                              : candidates.front().second + kDevicePrefix.size();
      report.say("Warning: code runs unchecked, because " + problem);
      report.blame("in", {{demangle(name)}});
    });
  return {function, nullptr, {}};
}

void *CheckedUnits::load(const abi::Module &module, const char *symbol) {
  const Compiled compiled = compileChecked(module, symbol);
  if (!compiled.succeeded)
    throw std::runtime_error(compiled.data);
  const LoadedImage &image = images.emplace_back(compiled.data, symbolsOf(module));
  const auto &unit = *reinterpret_cast<const checks::Unit *>(image.entry());
  addOpenBuffer(image.entry() - image.header.entryOffset, image.header.mappedBytes);
  for (const checks::Variable &constant : std::span(unit.constants, unit.constantCount))
    addOpenBuffer(constant.address, constant.bytes);
  const std::lock_guard lock(siteMutex);
  for (checks::Site &site : std::span(unit.sites, unit.siteCount)) {
    site.id = sites.size();
    sites.push_back(&site);
  }
  return unit.entry;
}

bool matches(const Filter &filter, const std::string &name) {
  if (filter.match == Filter::kName)
    return name == filter.text;
  if (filter.match == Filter::kSubstring)
    return name.find(filter.text) != std::string::npos;
  regex_t pattern;
  if (regcomp(&pattern, filter.text.c_str(), REG_EXTENDED | REG_NOSUB) != 0)
    return false;
  const bool found = regexec(&pattern, name.c_str(), 0, nullptr, 0) == 0;
  regfree(&pattern);
  return found;
}

bool passesFilters(const char *kernel) {
  if (options().filters.empty())
    return true;
  const std::string full = demangle(kernel), plain = full.substr(0, full.find_first_of("<("));
  const std::string names[] = {kernel, full, plain.substr(plain.rfind(' ') + 1)};
  bool anyWanted = false, isWanted = false;
  for (const Filter &filter : options().filters) {
    const bool match =
        std::ranges::any_of(names, [&](const std::string &name) { return matches(filter, name); });
    if (filter.excludes && match)
      return false;
    anyWanted |= !filter.excludes;
    isWanted |= match;
  }
  return isWanted || !anyWanted;
}

bool isChosen(const abi::Kernel &kernel) {
  static std::atomic<uint64_t> launches;
  if (!passesFilters(kernel.name))
    return false;
  const uint64_t number = launches++;
  return number >= options().launchSkip &&
         (!options().launchCount || number - options().launchSkip < options().launchCount);
}

bool leadsToHostMemory(Context &context, const char *pointer) {
  // Cache the huge pages that lie in a heap, since nearly every argument points into one. An
  // address in page 0 faults without a check.
  static std::array<std::atomic<uintptr_t>, 256> goodPages;
  const uintptr_t page = reinterpret_cast<uintptr_t>(pointer) / kHugePage;
  std::atomic<uintptr_t> &good = goodPages[page % goodPages.size()];
  if (!page || good.load(std::memory_order_relaxed) == page) [[likely]]
    return false;
  if (isInHeap(pointer)) {
    good.store(page, std::memory_order_relaxed);
    return false;
  }
  // An unmapped address faults without checked code, so it does not count.
  const Buffer *buffer = findBuffer(pointer);
  return !(buffer && buffer->liveBytes) && !isDeviceAddress(context, pointer) &&
         !isDeviceAddress(context, pointer - 1) && isMapped(pointer) && symbolsAt(pointer).empty();
}

bool mayUseHostPointer(Context &context, const Function &function, const char *const *words) {
  const auto findOne = [&] {
    bool found = false;
    forEachBit(function.addressWords & function.wordFilter.usedWords(words),
               [&](unsigned word) { found |= leadsToHostMemory(context, words[word]); });
    return found;
  };
  // The filter takes the JIT's time, so only a kernel that has been given a host pointer gets one.
  if (!findOne()) [[likely]]
    return false;
  function.wordFilter.prepare(function);
  return findOne();
}

/// Whether a pointer argument lacks the alignment that `rules` requires. The kernel's unchecked
/// code assumes that alignment, and would not fault as a GPU does.
bool hasMisalignedArgument(const abi::LaunchRules &rules, const char *const *words) {
  bool found = false;
  forEachBit(rules.alignedWords[0], [&](unsigned word) {
    const uintptr_t mask =
        1 | (rules.alignedWords[1] >> word & 1) << 1 | (rules.alignedWords[2] >> word & 1) << 2;
    found |= reinterpret_cast<uintptr_t>(words[word]) & mask && isMapped(words[word]);
  });
  return found;
}

} // namespace

KernelEntry checkedEntryFor(Context &context, const KernelInfo &function, const void *parameters) {
  const bool isActive = observerOf(Topic::Memory);
  const auto *words = static_cast<const char *const *>(parameters);
  const bool isChecked =
      (isActive ? isChosen(function.kernel)
                : mayUseHostPointer(context, static_cast<const Function &>(function), words)) ||
      hasMisalignedArgument(function.rules, words);
  if (!isChecked) [[likely]]
    return nullptr;
  const auto *entry = reinterpret_cast<const void *>(function.kernel.entry);
  return reinterpret_cast<KernelEntry>(
      immortal<CheckedUnits>().checkedFormOf(entry, &function.unit).checked);
}

const checks::Site *siteNumbered(uint32_t id) { return immortal<CheckedUnits>().site(id); }

} // namespace cucc::runtime::sanitizer

void *__cucc_check_callee(cucc::checks::Site *site, void *function) {
  using namespace cucc::runtime;
  using sanitizer::CheckedFunction;
  const std::atomic_ref cache(site->cache);
  const auto *last = static_cast<const CheckedFunction *>(cache.load(std::memory_order_acquire));
  if (!last || last->original != function) {
    last = &immortal<sanitizer::CheckedUnits>().checkedFormOf(function, nullptr);
    cache.store(const_cast<CheckedFunction *>(last), std::memory_order_release);
  }
  return last->checked ? last->checked : function;
}
