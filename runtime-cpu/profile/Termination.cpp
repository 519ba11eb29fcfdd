#include "runtime-cpu/profile/Termination.h"

#include "runtime-cpu/support/Signals.h"
#include "runtime-cpu/support/Threads.h"
#include "runtime-cpu/support/Waiting.h"

#include <poll.h>

namespace cucc::runtime {
namespace {

pid_t writingProcess;
std::atomic<uint32_t> receivedSignal;
std::atomic<bool> isWritten;

[[gnu::tls_model("initial-exec")]] thread_local std::atomic<bool> isPostponed;
[[gnu::tls_model("initial-exec")]] thread_local std::atomic<int> postponedSignal;

bool awaitWriter(int signal) {
  // The writer may be stuck on a full pipe, or on a lock that the interrupted code holds.
  constexpr Nanoseconds kLongestWait = 5000 * kMillisecond;
  // A forked child inherits the handler, but not the writer.
  if (getpid() != writingProcess)
    return true;
  if (isPostponed) {
    postponedSignal = signal;
    return false;
  }
  receivedSignal = signal;
  wakeSleepers(receivedSignal);
  for (const Nanoseconds end = now() + kLongestWait; !isWritten && now() < end;)
    poll(nullptr, 0, 1);
  return true;
}

} // namespace

void writeBeforeTermination(void (*write)(int signal)) {
  writingProcess = getpid();
  if (startThread("cucc-profile", [write] {
        sleepWhile(receivedSignal, 0);
        write(receivedSignal);
        isWritten = true;
      }))
    precedeDefaultAction({SIGTERM, SIGINT, SIGHUP, SIGALRM, SIGXCPU}, awaitWriter);
}

TerminationPostponed::TerminationPostponed() { isPostponed = true; }

TerminationPostponed::~TerminationPostponed() {
  isPostponed = false;
  if (const int signal = postponedSignal.exchange(0))
    raise(signal);
}

bool TerminationPostponed::isInForce() { return isPostponed; }

} // namespace cucc::runtime
