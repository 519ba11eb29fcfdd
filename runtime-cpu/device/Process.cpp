#include "runtime-cpu/device/Process.h"

#include "runtime-cpu/support/Error.h"
#include "runtime-cpu/support/HostState.h"
#include "runtime-cpu/support/Lifetime.h"
#include "runtime-cpu/support/Settings.h"

#include <dlfcn.h>
#include <mutex>
#include <vector>

namespace cucc::runtime {

std::atomic<ProcessState> processState = ProcessState::Uninitialised;
static std::atomic<bool> exiting;

/// Libraries such as CCCL dlopen the driver by its name. Loading cucc's driver library first makes
/// them find that library.
[[gnu::constructor]] static void loadDriverLibrary() {
  dlopen(besideRuntime("libcuda.so.1").c_str(), RTLD_LAZY | RTLD_NODELETE);
}

using StartupSteps = std::vector<void (*)()>;

StartupStep::StartupStep(void (*step)()) { immortal<StartupSteps>().push_back(step); }

void initialiseOnce() {
  require(processState != ProcessState::Forked, cudaErrorInitializationError,
          "a child process cannot use CUDA if its parent did so before the fork");
  static std::mutex mutex;
  const std::lock_guard lock(mutex);
  if (processState == ProcessState::Ready)
    return;
  const PreservedHostState preserved;
  settings();
  for (StartupSteps &steps = immortal<StartupSteps>(); !steps.empty(); steps.pop_back())
    steps.back()();
  pthread_atfork(nullptr, nullptr, [] { processState = ProcessState::Forked; });
  watchForExit();
  processState = ProcessState::Ready;
}

bool isExiting() { return exiting; }

void watchForExit() {
  atexit([] { exiting = true; });
}

} // namespace cucc::runtime
