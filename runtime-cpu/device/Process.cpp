#include "runtime-cpu/device/Process.h"

#include "runtime-cpu/engine/Faults.h"
#include "runtime-cpu/engine/TimeLimit.h"
#include "runtime-cpu/memory/Protection.h"
#include "runtime-cpu/profile/Profile.h"
#include "runtime-cpu/support/Error.h"
#include "runtime-cpu/support/HostState.h"
#include "runtime-cpu/support/Settings.h"

#include <dlfcn.h>
#include <mutex>

namespace cucc::runtime {

std::atomic<ProcessState> processState = ProcessState::Uninitialised;
static std::atomic<bool> exiting;

/// Libraries such as CCCL open the driver by its name, which now finds ours.
[[gnu::constructor]] static void loadDriverLibrary() {
  dlopen(besideRuntime("libcuda.so.1").c_str(), RTLD_LAZY | RTLD_NODELETE);
}

void initialiseOnce() {
  require(processState != ProcessState::Forked, cudaErrorInitializationError);
  static std::mutex mutex;
  const std::lock_guard lock(mutex);
  if (processState == ProcessState::Ready)
    return;
  const PreservedHostState preserved;
  settings();
  startProfile();
  allocateDeviceKey();
  TimeLimit::installHandler();
  installFaultHandlers();
  pthread_atfork(nullptr, nullptr, [] { processState = ProcessState::Forked; });
  watchForExit();
  processState = ProcessState::Ready;
}

bool isExiting() { return exiting; }

void watchForExit() {
  atexit([] { exiting = true; });
}

} // namespace cucc::runtime
