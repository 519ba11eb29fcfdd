#include "runtime-cpu/support/Settings.h"

#include "runtime-cpu/support/Error.h"
#include "runtime-cpu/support/HostState.h"
#include "runtime-cpu/support/Lifetime.h"
#include "runtime-cpu/support/Limits.h"
#include "runtime-cpu/support/Mapping.h"

#include <algorithm>
#include <charconv>
#include <climits>
#include <cmath>
#include <dlfcn.h>
#include <thread>

namespace cucc::runtime {
namespace {

std::string variable(const char *name) {
  const char *value = secure_getenv(name);
  return value ? value : "";
}

[[noreturn]] void reject(const char *name, const std::string &expected) {
  report("%s is \"%s\", but must be %s", name, variable(name).c_str(), expected.c_str());
  refuse(cudaErrorInitializationError,
         "a CUCC_ environment variable has a bad value, as stderr says");
}

/// Removes the number at the start of `text` and returns it, or returns 0 if there is none.
size_t takeNumber(std::string &text) {
  size_t number = 0;
  text.erase(0, std::from_chars(text.data(), text.data() + text.size(), number).ptr - text.data());
  return number;
}

/// Returns whether all of `text` is a number.
template <class Number> bool parseWhole(std::string_view text, Number &number) {
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
  return error == std::errc() && end == text.end();
}

unsigned countVariable(const char *name, unsigned fallback, unsigned most) {
  const std::string text = variable(name);
  unsigned count = fallback;
  if (!text.empty() && (!parseWhole(text, count) || count < 1 || count > most))
    reject(name, "a number from 1 to " + std::to_string(most));
  return count;
}

size_t bytesVariable(const char *name, size_t fallback) {
  std::string text = variable(name);
  if (text.empty())
    return fallback;
  const size_t count = takeNumber(text);
  const size_t unit = text.empty() ? 0 : std::string_view(" KMGT").find(text);
  if (count == 0 || text.size() > 1 || unit == std::string::npos || count > SIZE_MAX >> 10 * unit)
    reject(name, "a size such as 500000, 64M or 2G");
  return count << 10 * unit;
}

unsigned ranksOnThisHost() {
  for (const char *name : {"OMPI_COMM_WORLD_LOCAL_SIZE", "MPI_LOCALNRANKS"})
    if (std::string text = variable(name); const size_t ranks = takeNumber(text))
      return ranks;
  return 1;
}

unsigned availableThreads() {
  const double cores =
      std::min<double>(std::thread::hardware_concurrency(), immortal<ControlGroupLimits>().cores);
  unsigned threads = static_cast<unsigned>(std::ceil(cores)) / ranksOnThisHost();
  // The mask is empty on a machine with more processors than it has bits.
  if (const unsigned allowed = CPU_COUNT(&processAffinity()))
    threads = std::min(threads, allowed);
  return std::clamp(threads, 1U, kMostThreads);
}

size_t availableMemory() {
  return std::min<double>(sysconf(_SC_PHYS_PAGES) * pageBytes(),
                          immortal<ControlGroupLimits>().memoryBytes);
}

Engine chosenEngine() {
  const std::string name = variable("CUCC_ENGINE");
  // A shuffled schedule stays on fibers. Only fibers can shuffle warps, and switching engines would
  // make the run depend on timing.
  if (name.empty())
    return variable("CUCC_SCHEDULE").empty() ? Engine::Automatic : Engine::Fibers;
  if (name == "fibers")
    return Engine::Fibers;
  if (name != "simd" && name != "specialised")
    reject("CUCC_ENGINE", "fibers, simd or specialised");
  return name == "simd" ? Engine::Simd : Engine::Specialised;
}

std::string chosenCacheDirectory() {
  if (const char *chosen = secure_getenv("CUCC_CACHE_DIR"))
    return chosen;
  if (const std::string caches = variable("XDG_CACHE_HOME"); caches.starts_with('/'))
    return caches + "/cucc";
  const std::string home = variable("HOME");
  return home.empty() ? "" : home + "/.cache/cucc";
}

std::string chosenProfile() {
  const std::string text = variable("CUCC_PROFILE");
  if (!text.empty() && text != "0" && text != "1" && !text.ends_with(".json"))
    reject("CUCC_PROFILE", "0, 1, or a file name that ends in .json");
  return text == "0" ? "" : text;
}

int64_t durationVariable(const char *name) {
  const std::string text = variable(name);
  double seconds = 0;
  const bool isValid = parseWhole(text, seconds) && seconds >= 0 && seconds <= 1e9;
  if (!isValid && !text.empty())
    reject(name, "a number of seconds, such as 30 or 0.5");
  return std::ceil(seconds * 1e9);
}

std::optional<uint64_t> chosenShuffleSeed() {
  constexpr std::string_view kWithSeed = "shuffle:";
  const std::string text = variable("CUCC_SCHEDULE");
  uint64_t seed = 0;
  if (text.empty())
    return std::nullopt;
  if (text != "shuffle" &&
      !(text.starts_with(kWithSeed) && parseWhole(text.substr(kWithSeed.size()), seed)))
    reject("CUCC_SCHEDULE", "shuffle, or shuffle:SEED with a whole number");
  return seed;
}

abi::Capability chosenCapability() {
  const std::string text = variable("CUCC_COMPUTE_CAPABILITY");
  if (text.empty())
    return abi::kDefaultCapability;
  std::string rest = text;
  const size_t major = takeNumber(rest);
  if (major < 1 || major > 99 || rest.size() != 2 || rest[0] != '.' || !isdigit(rest[1]))
    reject("CUCC_COMPUTE_CAPABILITY", "a version such as 7.5");
  return major * 10 + (rest[1] - '0');
}

/// The path is resolved once, because a relative path would be wrong after chdir.
const char *runtimePath() {
  static char path[PATH_MAX];
  static Dl_info library;
  static const char *const resolved =
      dladdr(path, &library) ? realpath(library.dli_fname, path) : nullptr;
  return resolved ? resolved : library.dli_fname;
}

} // namespace

Settings::Settings()
    : threads(countVariable("CUCC_THREADS", availableThreads(), kMostThreads)),
      engine(chosenEngine()), cpu(variable("CUCC_CPU")),
      disabledPasses(variable("CUCC_DISABLE_PASSES")), cacheDirectory(chosenCacheDirectory()),
      profile(chosenProfile()), timeout(durationVariable("CUCC_TIMEOUT")),
      jitBudget(durationVariable("CUCC_JIT_BUDGET")), shuffleSeed(chosenShuffleSeed()),
      devices(countVariable("CUCC_DEVICES", 1, kMostDevices)), hostMemory(availableMemory()),
      // The devices get three quarters of the host's memory, because programs allocate all that is
      // free and keep a copy on the host.
      deviceMemory(
          bytesVariable("CUCC_DEVICE_MEMORY", alignUp(hostMemory / 4 * 3 / devices, kHugePage))),
      capability(chosenCapability()) {}

const Settings &settings() {
  static const Settings &chosen = []() -> const Settings & {
    const PreservedHostState preserved;
    return *new Settings;
  }();
  return chosen;
}

std::string besideRuntime(const char *name) {
  const std::string path = runtimePath();
  return path.substr(0, path.rfind('/') + 1) + name;
}

} // namespace cucc::runtime
