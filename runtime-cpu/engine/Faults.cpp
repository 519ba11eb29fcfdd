#include "runtime-cpu/engine/Faults.h"

#include "runtime-cpu/core/LibraryCalls.h"
#include "runtime-cpu/engine/Block.h"
#include "runtime-cpu/memory/MovingPages.h"
#include "runtime-cpu/memory/Protection.h"
#include "runtime-cpu/support/Error.h"
#include "runtime-cpu/support/Lifetime.h"

#include <csignal>

namespace cucc::runtime {
namespace {

struct sigaction previousActions[NSIG];

[[noreturn]] void failKernel(Block &block, int signal, const siginfo_t &info) {
  cudaError_t error = cudaErrorIllegalAddress;
  std::string what = format("illegal address 0x%zx", reinterpret_cast<size_t>(info.si_addr));
  if (signal == SIGFPE || signal == SIGILL || signal == SIGTRAP) {
    error = cudaErrorLaunchFailure;
    what =
        signal == SIGFPE ? "arithmetic fault" : "trap, or an instruction that this processor lacks";
  } else if (signal == SIGBUS && info.si_code == BUS_ADRALN) {
    error = cudaErrorMisalignedAddress;
    what = "misaligned address";
  } else if (info.si_code == SI_KERNEL) {
    what = "illegal or misaligned address";
  } else if (block.isStackOverflow(info.si_addr)) {
    what = "stack overflow (cudaLimitStackSize sets the stack's size)";
  }
  block.fail(error, std::move(what), Block::Where::Signal);
}

void forward(int signal, siginfo_t *info, void *context) {
  const struct sigaction previous = previousActions[signal];
  if (previous.sa_handler == SIG_DFL || previous.sa_handler == SIG_IGN) {
    sigaction(signal, &previous, nullptr);
    // A fault happens again on return, and then leaves the right core dump.
    if (info->si_code <= 0 || signal == SIGTRAP)
      raise(signal);
    return;
  }
  if (previous.sa_flags & SA_RESETHAND)
    previousActions[signal] = {};
  sigset_t blocked = previous.sa_mask;
  if (!(previous.sa_flags & SA_NODEFER))
    sigaddset(&blocked, signal);
  pthread_sigmask(SIG_BLOCK, &blocked, nullptr);
  if (previous.sa_flags & SA_SIGINFO)
    previous.sa_sigaction(signal, info, context);
  else
    previous.sa_handler(signal);
}

void handle(int signal, siginfo_t *info, void *context) {
  if (signal == SIGSEGV && info->si_code == SEGV_ACCERR && MovingPages::awaitCauseOfFault())
    return;
  // A handler that was installed after ours passes a fault on by raising it again.
  const bool sentByOther = info->si_code <= 0 && info->si_code != SI_TKILL;
  if (Block *block = Block::running(); block && !sentByOther)
    failKernel(*block, signal, *info);
  if ((signal == SIGSEGV || signal == SIGBUS) && !sentByOther)
    failRunningLibraryCall(cudaErrorIllegalAddress, "illegal address");
  if (signal == SIGSEGV &&
      (info->si_code == SEGV_PKUERR || (locksDevicePages && LockedPages::anyHolds(info->si_addr))))
    explainHostAccess(info->si_addr);
  forward(signal, info, context);
}

class SignalStack {
public:
  SignalStack() {
    if (stack_t existing; sigaltstack(nullptr, &existing) != 0 || !(existing.ss_flags & SS_DISABLE))
      return;
    pages = Mapping(128 * kKiB);
    const stack_t stack{.ss_sp = pages.begin(), .ss_flags = 0, .ss_size = pages.size()};
    sigaltstack(&stack, nullptr);
  }
  ~SignalStack() {
    const stack_t none{.ss_sp = nullptr, .ss_flags = SS_DISABLE, .ss_size = 0};
    if (pages.size())
      sigaltstack(&none, nullptr);
  }

private:
  Mapping pages;
};

} // namespace

void installFaultHandlers() {
  // AddressSanitizer's own report says more.
  if (hasAddressSanitizer())
    return;
  struct sigaction action{};
  action.sa_sigaction = handle;
  // The handler leaves by a switch of fibers, which does not restore the signal mask.
  action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER;
  for (int signal : {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGTRAP})
    sigaction(signal, &action, &previousActions[signal]);
}

void catchFaultsOnThisThread() { PerThread<SignalStack>::get(); }

} // namespace cucc::runtime
