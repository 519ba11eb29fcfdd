#include "runtime-cpu/support/Threads.h"

#include "runtime-cpu/support/Error.h"

#include <csignal>
#include <system_error>
#include <thread>

namespace cucc::runtime {

bool startThread(const char *name, std::function<void()> body) {
  sigset_t blocked, previous;
  sigfillset(&blocked);
  for (int fault : {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGTRAP, SIGABRT, SIGPROF})
    sigdelset(&blocked, fault);
  pthread_sigmask(SIG_SETMASK, &blocked, &previous);
  bool started = true;
  try {
    std::thread([name, body = std::move(body)] {
      pthread_setname_np(pthread_self(), name);
      body();
    }).detach();
  } catch (const std::system_error &error) {
    report("cannot start the thread %s: %s", name, error.what());
    started = false;
  }
  pthread_sigmask(SIG_SETMASK, &previous, nullptr);
  return started;
}

} // namespace cucc::runtime
