#include "runtime-cpu/support/Settings.h"

#include "runtime-cpu/support/Error.h"
#include "runtime-cpu/support/Lifetime.h"
#include "runtime-cpu/support/Mapping.h"

#include <algorithm>
#include <charconv>
#include <climits>
#include <cmath>
#include <dlfcn.h>
#include <fstream>
#include <sched.h>
#include <thread>

namespace cucc::runtime {
namespace {

std::string variable(const char *name) {
  const char *value = secure_getenv(name);
  return value ? value : "";
}

[[noreturn]] void reject(const char *name, const std::string &expected) {
  report("%s is \"%s\", but must be %s", name, variable(name).c_str(), expected.c_str());
  refuse(cudaErrorInitializationError);
}

/// Takes the number at the start of `text` off it. Returns 0 if there is none.
size_t takeNumber(std::string &text) {
  size_t number = 0;
  text.erase(0, std::from_chars(text.data(), text.data() + text.size(), number).ptr - text.data());
  return number;
}

unsigned countVariable(const char *name, unsigned fallback, unsigned most) {
  std::string text = variable(name);
  if (text.empty())
    return fallback;
  const size_t count = takeNumber(text);
  if (!text.empty() || count < 1 || count > most)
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

/// The first number in a file, over the second if it has one. Infinite for "max", -1 or no file.
double readLimit(const std::string &path) {
  std::ifstream file(path);
  double limit = 0, period = 0;
  if (!(file >> limit) || limit <= 0)
    return INFINITY;
  return file >> period ? limit / period : limit;
}

/// The lowest limit that this process's control group or one above it sets in `file`.
double groupLimit(const char *file) {
  std::string group = "/";
  std::ifstream groups("/proc/self/cgroup");
  for (std::string line; getline(groups, line);)
    if (line.starts_with("0::/"))
      group = line.substr(3) + '/';
  double limit = INFINITY;
  for (size_t slash = 0; slash != std::string::npos; slash = group.find('/', slash + 1))
    limit = std::min(limit, readLimit("/sys/fs/cgroup" + group.substr(0, slash + 1) + file));
  return limit;
}

unsigned ranksOnThisHost() {
  for (const char *name : {"OMPI_COMM_WORLD_LOCAL_SIZE", "MPI_LOCALNRANKS"})
    if (std::string text = variable(name); const size_t ranks = takeNumber(text))
      return ranks;
  return 1;
}

unsigned availableThreads() {
  double cores = std::min<double>(std::thread::hardware_concurrency(), groupLimit("cpu.max"));
  if (const double quota = readLimit("/sys/fs/cgroup/cpu/cpu.cfs_quota_us"); std::isfinite(quota))
    cores = std::min(cores, quota / readLimit("/sys/fs/cgroup/cpu/cpu.cfs_period_us"));
  unsigned threads = static_cast<unsigned>(std::ceil(cores)) / ranksOnThisHost();
  if (cpu_set_t allowed; sched_getaffinity(0, sizeof allowed, &allowed) == 0)
    threads = std::min<unsigned>(threads, CPU_COUNT(&allowed));
  return std::clamp(threads, 1U, kMostThreads);
}

size_t availableMemory() {
  return std::min({static_cast<double>(sysconf(_SC_PHYS_PAGES) * pageBytes()),
                   groupLimit("memory.max"),
                   readLimit("/sys/fs/cgroup/memory/memory.limit_in_bytes")});
}

Engine chosenEngine() {
  const std::string name = variable("CUCC_ENGINE");
  // Only fibers can shuffle warps, and when the engine changes depends on the clock.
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

template <class Number> bool parseWhole(std::string_view text, Number &number) {
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
  return error == std::errc() && end == text.end();
}

int64_t chosenTimeout() {
  const std::string text = variable("CUCC_TIMEOUT");
  double seconds = 0;
  const bool isValid = parseWhole(text, seconds) && seconds >= 0 && seconds <= 1e9;
  if (!isValid && !text.empty())
    reject("CUCC_TIMEOUT", "a number of seconds, such as 30 or 0.5");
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

std::pair<int, int> chosenCapability() {
  const std::string text = variable("CUCC_COMPUTE_CAPABILITY");
  if (text.empty())
    return {8, 0};
  std::string rest = text;
  const size_t major = takeNumber(rest);
  if (major < 1 || major > 99 || rest.size() != 2 || rest[0] != '.' || !isdigit(rest[1]))
    reject("CUCC_COMPUTE_CAPABILITY", "a version such as 7.5");
  return {major, rest[1] - '0'};
}

/// Resolved once, as a library loaded by a relative path would be lost after chdir.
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
      engine(chosenEngine()), cpu(variable("CUCC_CPU")), cacheDirectory(chosenCacheDirectory()),
      profile(chosenProfile()), timeout(chosenTimeout()), shuffleSeed(chosenShuffleSeed()),
      devices(countVariable("CUCC_DEVICES", 1, kMostDevices)), hostMemory(availableMemory()),
      // The host's copy of the data needs room too, and programs allocate all that is free.
      deviceMemory(
          bytesVariable("CUCC_DEVICE_MEMORY", alignUp(hostMemory / 4 * 3 / devices, kHugePage))) {
  std::tie(major, minor) = chosenCapability();
}

const Settings &settings() { return immortal<Settings>(); }

std::string besideRuntime(const char *name) {
  const std::string path = runtimePath();
  return path.substr(0, path.rfind('/') + 1) + name;
}

void *findExport(const char *name) {
  static void *const runtime = dlopen(runtimePath(), RTLD_LAZY | RTLD_NOLOAD);
  return dlsym(runtime, name);
}

} // namespace cucc::runtime
