// LLVM's CrashRecoveryContext cannot serve here. It takes the signals of the whole process, so a
// fault on another thread would not reach the program's own handler, and it has no signal stack.
#include "cudafe/support/RunIsolated.h"

#include <clang/Basic/Stack.h>

#include <cfenv>
#include <csetjmp>
#include <csignal>
#include <mutex>
#include <pthread.h>

namespace cucc::cudafe {
namespace {

/// Generated code nests deeply. Only the part of the stack that is used takes memory.
constexpr size_t kStackBytes = size_t(256) << 20, kGuardBytes = 1 << 20;
constexpr size_t kSignalStackBytes = 64 << 10;

struct Run {
  llvm::function_ref<void()> work;
  sigjmp_buf escape{};
  int signal = 0;
  std::string fatalError;
};

/// The key to a thread's Run. A signal handler could not read a thread_local, because in a library
/// that dlopen has loaded its first use allocates.
pthread_key_t currentRun;

using Action = struct sigaction;

struct CaughtSignal {
  int number;
  Action previous{};
  /// Stays true if the program has put its handler over ours, since it may call ours.
  bool isInstalled = false;
};

CaughtSignal caughtSignals[] = {{SIGSEGV}, {SIGBUS}, {SIGILL}, {SIGFPE}, {SIGTRAP}, {SIGABRT}};

void handleSignal(int signal, siginfo_t *info, void *context) {
  const bool isFromOutside = info->si_code <= 0 && info->si_pid != getpid();
  if (auto *run = static_cast<Run *>(pthread_getspecific(currentRun)); run && !isFromOutside) {
    run->signal = signal;
    siglongjmp(run->escape, 1);
  }
  const Action &previous =
      std::ranges::find(caughtSignals, signal, &CaughtSignal::number)->previous;
  if (previous.sa_handler != SIG_DFL && previous.sa_handler != SIG_IGN &&
      !(previous.sa_flags & SA_RESETHAND))
    return previous.sa_sigaction(signal, info, context);
  // The system applies the previous action when the signal comes again, as a fault does by itself.
  sigaction(signal, &previous, nullptr);
  if (info->si_code <= 0 || signal == SIGTRAP)
    raise(signal);
}

void handleFatalError(void *, const char *reason, bool) {
  Run &run = *static_cast<Run *>(pthread_getspecific(currentRun));
  run.fatalError = reason;
  siglongjmp(run.escape, 1);
}

/// Our signal handlers are installed only while one of these exists.
class Handlers {
public:
  Handlers() {
    static std::once_flag prepared;
    std::call_once(prepared, [] {
      pthread_key_create(&currentRun, nullptr);
      llvm::install_fatal_error_handler(handleFatalError);
      llvm::install_bad_alloc_error_handler(handleFatalError);
    });
    const std::scoped_lock lock(mutex);
    if (users++ > 0)
      return;
    for (CaughtSignal &caught : caughtSignals) {
      if (std::exchange(caught.isInstalled, true))
        continue;
      sigaction(caught.number, nullptr, &caught.previous);
      Action ours = caught.previous;
      ours.sa_sigaction = handleSignal;
      ours.sa_flags = (ours.sa_flags & ~SA_RESETHAND) | SA_SIGINFO | SA_ONSTACK;
      sigaction(caught.number, &ours, nullptr);
    }
  }
  Handlers(const Handlers &) = delete;
  ~Handlers() {
    const std::scoped_lock lock(mutex);
    if (--users > 0)
      return;
    for (CaughtSignal &caught : caughtSignals)
      if (Action current{}; sigaction(caught.number, nullptr, &current) == 0 &&
                            current.sa_sigaction == handleSignal) {
        sigaction(caught.number, &caught.previous, nullptr);
        caught.isInstalled = false;
      }
  }

private:
  static inline std::mutex mutex;
  static inline unsigned users = 0;
};

/// Clang moves to a new thread, where nothing would catch a crash, when it has used nearly
/// DesiredStackSize. It does not once it has used more, so `work` starts beyond that point.
[[gnu::noinline]] void runBeyondClangsLimit(llvm::function_ref<void()> work) {
  char skipped[clang::DesiredStackSize];
  asm volatile("" ::"r"(skipped));
  work();
  asm volatile("" ::"r"(skipped));
}

void *runOnThread(void *argument) {
  Run &run = *static_cast<Run *>(argument);
  char signalStack[kSignalStackBytes];
  stack_t stack{.ss_sp = signalStack, .ss_flags = 0, .ss_size = sizeof signalStack}, previous{};
  sigaltstack(&stack, &previous);
  // The program's other signals are for its own threads.
  sigset_t blocked;
  sigfillset(&blocked);
  for (const CaughtSignal &caught : caughtSignals)
    sigdelset(&blocked, caught.number);
  pthread_sigmask(SIG_SETMASK, &blocked, nullptr);
  // LLVM folds constants with the C library, which follows the caller's rounding mode.
  std::fesetenv(FE_DFL_ENV);

  pthread_setspecific(currentRun, &run);
  if (sigsetjmp(run.escape, /*savemask=*/1) == 0) {
    clang::noteBottomOfStack();
    runBeyondClangsLimit(run.work);
  }
  pthread_setspecific(currentRun, nullptr);
  sigaltstack(&previous, nullptr);
  return nullptr;
}

} // namespace

llvm::Error runIsolated(llvm::function_ref<void()> work) {
  const Handlers handlers;
  Run run;
  run.work = work;
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, kStackBytes);
  pthread_attr_setguardsize(&attributes, kGuardBytes);
  pthread_t thread{};
  const int error = pthread_create(&thread, &attributes, runOnThread, &run);
  pthread_attr_destroy(&attributes);
  if (error != 0)
    return llvm::createStringError("cannot start the compiler's thread: %s", strerror(error));
  pthread_join(thread, nullptr);
  if (run.signal != 0)
    return llvm::createStringError("the compiler crashed: %s", strsignal(run.signal));
  return run.fatalError.empty() ? llvm::Error::success() : llvm::createStringError(run.fatalError);
}

} // namespace cucc::cudafe
