#include "runtime-cpu/support/Threads.h"

#include "runtime-cpu/support/Error.h"
#include "runtime-cpu/support/HostState.h"
#include "runtime-cpu/support/Limits.h"
#include "runtime-cpu/support/Mapping.h"

#include <algorithm>
#include <csignal>
#include <cstring>
#include <memory>
#include <pthread.h>
#include <sys/resource.h>

namespace cucc::runtime {
namespace {

struct Start {
  const char *name;
  std::function<void()> body;
};

void *run(void *argument) {
  const std::unique_ptr<Start> start(static_cast<Start *>(argument));
  pthread_setname_np(pthread_self(), start->name);
  cpu::FloatEnvironment().install();
  start->body();
  return nullptr;
}

sigset_t maskOfNewThread() {
  sigset_t blocked, callers;
  sigfillset(&blocked);
  for (const int fault : {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGTRAP})
    sigdelset(&blocked, fault);
  // Leave SIGPROF unblocked unless the caller blocks it, so that a profiler's samples go to the
  // thread that used the time.
  if (pthread_sigmask(SIG_BLOCK, nullptr, &callers) == 0 && !sigismember(&callers, SIGPROF))
    sigdelset(&blocked, SIGPROF);
  return blocked;
}

size_t stackBytesOfThisThread() {
  // For the main thread, pthread_getattr_np would parse /proc/self/maps.
  if (rlimit limit; gettid() == getpid() && getrlimit(RLIMIT_STACK, &limit) == 0)
    return limit.rlim_cur;
  size_t bytes = 0;
  if (pthread_attr_t attributes; pthread_getattr_np(pthread_self(), &attributes) == 0) {
    pthread_attr_getstacksize(&attributes, &bytes);
    pthread_attr_destroy(&attributes);
  }
  return bytes;
}

} // namespace

bool startThread(const char *name, std::function<void()> body) {
  constexpr size_t kLeastStackBytes = 8 * kMiB;
  const PreservedHostState preserved;
  auto *start = new Start{name, std::move(body)};
  const sigset_t blocked = maskOfNewThread();
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setsigmask_np(&attributes, &blocked);
  size_t stackBytes = 0;
  pthread_attr_getstacksize(&attributes, &stackBytes);
  pthread_attr_setstacksize(&attributes, std::max(stackBytes, kLeastStackBytes));
  pthread_t thread;
  const int error = pthread_create(&thread, &attributes, run, start);
  pthread_attr_destroy(&attributes);
  if (error) {
    report("cannot start the thread %s: %s", name, strerror(error));
    delete start;
    return false;
  }
  const cpu_set_t &all = processAffinity();
  if (cpu_set_t own; sched_getaffinity(0, sizeof own, &own) == 0 && !CPU_EQUAL(&own, &all))
    pthread_setaffinity_np(thread, sizeof all, &all);
  pthread_detach(thread);
  return true;
}

bool hasStackForDeviceWork() {
  // OpenBLAS and FFTW keep buffers of up to 64 KiB on the stack, and a launch keeps its parameters
  // there.
  constexpr size_t kEnough = 256 * kKiB;
  [[gnu::tls_model("initial-exec")]] static thread_local size_t bytes = 0;
  if (!bytes) [[unlikely]]
    bytes = stackBytesOfThisThread();
  return bytes >= kEnough;
}

} // namespace cucc::runtime
