#include "runtime-cpu/support/Limits.h"

#include "runtime-cpu/support/Cpu.h"

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <fstream>
#include <thread>
#include <utility>

namespace cucc::runtime {
namespace {

cpu_set_t affinityAtLoad;

void doNothing() {}

/// Returns the first number in a file, divided by the second if there is one. "max", -1 and a
/// missing file all give infinity.
double readLimit(const std::string &path) {
  std::ifstream file(path);
  double limit = 0, period = 0;
  if (!(file >> limit) || limit <= 0)
    return INFINITY;
  return file >> period ? limit / period : limit;
}

/// Returns the lowest limit that `limitIn` finds in the folder of `group` and in its ancestors.
template <class Reader>
double lowestAbove(const std::string &mount, const std::string &group, Reader limitIn) {
  double limit = INFINITY;
  for (size_t slash = 0; slash != std::string::npos; slash = group.find('/', slash + 1))
    limit = std::min(limit, limitIn(mount + group.substr(0, slash + 1)));
  return limit;
}

} // namespace

// Under OMP_PROC_BIND, libgomp's constructor pins the main thread, and it may run before ours. So
// the affinity is read in an ifunc resolver, which the loader calls before any constructor.
extern "C" {
[[gnu::no_sanitize("address", "thread"), gnu::used]] static auto *resolveAfterReadingAffinity() {
  cpu::readAffinityWithoutLibc(&affinityAtLoad, sizeof affinityAtLoad);
  return doNothing;
}
[[gnu::visibility("hidden"), gnu::ifunc("resolveAfterReadingAffinity")]] void readAffinityAtLoad();
}

const cpu_set_t &processAffinity() {
  static const cpu_set_t all = [] {
    readAffinityAtLoad();
    cpu_set_t found = affinityAtLoad;
    if (std::cmp_greater_equal(CPU_COUNT(&found), std::thread::hardware_concurrency()))
      return found;
    // A thread that was already pinned may have loaded the runtime.
    std::error_code error;
    for (const auto &task : std::filesystem::directory_iterator("/proc/self/task", error))
      if (cpu_set_t own;
          sched_getaffinity(std::stoi(task.path().filename()), sizeof own, &own) == 0)
        CPU_OR(&found, &found, &own);
    return found;
  }();
  return all;
}

ControlGroupLimits::ControlGroupLimits(const std::string &root) {
  std::string unified = "/", cpuGroup = "/", memoryGroup = "/";
  std::ifstream groups(root + "proc/self/cgroup");
  for (std::string id, controllers, group;
       getline(groups, id, ':') && getline(groups, controllers, ':') && getline(groups, group);) {
    if (!group.ends_with('/'))
      group += '/';
    const std::string list = ',' + controllers + ',';
    if (controllers.empty())
      unified = group;
    if (list.find(",cpu,") != std::string::npos)
      cpuGroup = group;
    if (list.find(",memory,") != std::string::npos)
      memoryGroup = group;
  }
  const std::string mount = root + "sys/fs/cgroup";
  const auto file = [](const char *name) {
    return [name](const std::string &folder) { return readLimit(folder + name); };
  };
  const auto quota = [](const std::string &folder) {
    const double time = readLimit(folder + "cpu.cfs_quota_us");
    return std::isfinite(time) ? time / readLimit(folder + "cpu.cfs_period_us") : time;
  };
  cores = std::min(lowestAbove(mount, unified, file("cpu.max")),
                   lowestAbove(mount + "/cpu", cpuGroup, quota));
  memoryBytes =
      std::min(lowestAbove(mount, unified, file("memory.max")),
               lowestAbove(mount + "/memory", memoryGroup, file("memory.limit_in_bytes")));
}

} // namespace cucc::runtime
