// The JIT's process. It answers the requests on its standard input until the runtime closes the
// connection. On a fatal error it tries to send the reason, and exits. The runtime then starts a
// new process for its next request.

#include "codegen/jit/Jobs.h"
#include "codegen/jit/WriteCache.h"
#include "codegen/simd/finish/PredictTime.h"
#include "cucc/abi/jit_transport.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MathExtras.h>

#include <csignal>
#include <cstring>
#include <fcntl.h>
#include <fstream>
#include <poll.h>
#include <sched.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <unistd.h>

using namespace llvm;

namespace cucc::codegen {
namespace {

using jit::Outcome;

/// Sends a failure to the runtime and exits. This function is async-signal-safe, and allocates
/// nothing.
[[noreturn]] void fail(std::string_view what, std::string_view detail = "") {
  jit::sendMessage(STDIN_FILENO, {jit::bytesOf(Outcome::Failure), what, detail});
  _exit(EXIT_FAILURE);
}

void setSoftLimit(int resource, rlim_t value) {
  rlimit limit{};
  getrlimit(resource, &limit);
  limit.rlim_cur = std::min(value, limit.rlim_max);
  setrlimit(resource, &limit);
}

void catchFailures() {
  const auto onFatalError = [](void *, const char *reason, bool) {
    fail("the JIT failed: ", reason);
  };
  install_fatal_error_handler(onFatalError);
  install_bad_alloc_error_handler(onFatalError);
  std::set_new_handler([] { fail("the JIT ran out of memory"); });

  // The crash may be a stack overflow.
  static char signalStack[64 << 10];
  const stack_t stack{.ss_sp = signalStack, .ss_flags = 0, .ss_size = sizeof signalStack};
  sigaltstack(&stack, nullptr);
  struct sigaction action{};
  action.sa_flags = SA_ONSTACK;
  action.sa_handler = [](int signal) {
    if (signal == SIGPROF)
      fail("the JIT ran over its time budget");
    fail("the JIT crashed: ", sigdescr_np(signal));
  };
  for (const int signal : {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGTRAP, SIGABRT, SIGXCPU, SIGPROF})
    sigaction(signal, &action, nullptr);
  sigprocmask(SIG_SETMASK, &action.sa_mask, nullptr);

  // Some of LLVM's analyses recurse as deep as a kernel is long.
  setSoftLimit(RLIMIT_STACK, 64 << 20);
  // When the machine runs out of memory, the OOM killer should choose this process rather than the
  // user's program.
  std::ofstream("/proc/self/oom_score_adj") << 1000;
}

/// Whether the running job may be finished for the cache after the program has ended.
volatile sig_atomic_t mayOutliveProgram;

/// Exits if the runtime has hung up. A job that may outlive the program first gets a second, in
/// which it runs only on a core that nothing else wants.
void checkConnection(int /*signal*/) {
  if (pollfd closed{STDIN_FILENO, POLLRDHUP, 0}; poll(&closed, 1, 0) <= 0)
    return;
  if (!mayOutliveProgram)
    _exit(EXIT_SUCCESS);
  const sched_param none{};
  sched_setscheduler(0, SCHED_IDLE, &none);
  signal(SIGALRM, SIG_DFL);
  alarm(1);
}

/// Any event on the socket raises SIGIO.
void watchConnection() {
  struct sigaction action{};
  action.sa_flags = SA_RESTART;
  action.sa_handler = checkConnection;
  sigaction(SIGIO, &action, nullptr);
  fcntl(STDIN_FILENO, F_SETOWN, getpid());
  fcntl(STDIN_FILENO, F_SETFL, O_ASYNC);
  checkConnection(SIGIO);
}

void enforce(const jit::Budget &budget) {
  constexpr int64_t kMicrosecondsPerSecond = 1'000'000;
  const int64_t time = divideCeil(budget.processorNanoseconds, 1000);
  const itimerval timer{.it_interval = {},
                        .it_value = {time / kMicrosecondsPerSecond, time % kMicrosecondsPerSecond}};
  setitimer(ITIMER_PROF, &timer, nullptr);
  setSoftLimit(RLIMIT_DATA, budget.memoryBytes ? budget.memoryBytes : RLIM_INFINITY);
}

std::string answerTo(const jit::Request &request) {
  static const uint64_t ownCpu = jit::readCpuIdentity();
  enforce(request.budget);
  // An emulator such as valgrind offers the program a smaller instruction set than this process
  // sees.
  Expected<std::string> result =
      runJob(request.job, request.cpuIdentity == ownCpu ? "" : "x86-64-v3");
  enforce({});
  if (result)
    return char(Outcome::Result) + *result;
  std::string answer;
  handleAllErrors(
      result.takeError(),
      [&](const TooCostly &cost) {
        answer = char(Outcome::Postponed) + std::to_string(cost.nanoseconds);
      },
      [&](const ErrorInfoBase &error) {
        answer += (answer.empty() ? char(Outcome::Refusal) : '\n') + error.message();
      });
  return answer;
}

void serve(const char *ownPath) {
  catchFailures();
  const uint64_t ownIdentity = jit::readJitIdentity(ownPath);
  while (const std::optional<std::string> message = jit::receiveMessage(STDIN_FILENO)) {
    jit::Decoder decoder{*message};
    uint64_t identity = 0;
    transcode(decoder, identity);
    if (identity != ownIdentity)
      fail("the JIT was replaced while the program ran");
    jit::Request request{};
    transcode(decoder, request);
    mayOutliveProgram = request.mayOutliveProgram;
    watchConnection();
    const std::string answer = answerTo(request);
    // The cache is written before the answer is sent, as the program may have ended.
    // Another process may have cached the code that this one has postponed.
    if (!request.cacheFile.empty() &&
        (Outcome(answer.front()) != Outcome::Postponed || !sys::fs::exists(request.cacheFile)))
      writeCache(request.cacheFile, jit::cacheEntry(request.cacheKey, answer));
    jit::sendMessage(STDIN_FILENO, {answer});
  }
}

} // namespace
} // namespace cucc::codegen

int main(int, char **argv) {
  cucc::codegen::serve(argv[0]);
  // Destroying LLVM's globals would only take time.
  _exit(EXIT_SUCCESS);
}
