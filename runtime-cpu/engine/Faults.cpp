// Turns the signals that kernels and library routines raise into CUDA's sticky errors. Any other
// signal goes on to the program's handler.

#include "runtime-cpu/device/Process.h"
#include "runtime-cpu/engine/Block.h"
#include "runtime-cpu/engine/LibraryCall.h"
#include "runtime-cpu/memory/Protection.h"
#include "runtime-cpu/schedule/MovingPages.h"
#include "runtime-cpu/support/Error.h"
#include "runtime-cpu/support/Signals.h"

namespace cucc::runtime {
namespace {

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

bool filterFault(int signal, siginfo_t &info, void *) {
  if (signal == SIGSEGV && info.si_code == SEGV_ACCERR && MovingPages::awaitCauseOfFault())
    return true;
  // A signal that was sent is not a fault, unless it came from raise(). A handler that the runtime
  // has not wrapped uses raise() to pass a fault on.
  if (info.si_code <= 0 && info.si_code != SI_TKILL)
    return false;
  if (SignalScope::isActive())
    onSignalStack([&] {
      if (Block *block = Block::running())
        failKernel(*block, signal, info);
      if (LibraryCall::running && (signal == SIGSEGV || signal == SIGBUS))
        LibraryCall::running->fail(cudaErrorIllegalAddress, "illegal address");
    });
  if (signal == SIGSEGV &&
      (info.si_code == SEGV_PKUERR || (locksDevicePages && LockedPages::anyHolds(info.si_addr))))
    onSignalStack([&] { observerOf(Topic::Faults)->onHostAccess(info.si_addr); });
  return false;
}

const StartupStep kFilterFaults([] {
  // AddressSanitizer's own report of a fault says more than ours would.
  if (hasAddressSanitizer())
    return;
  for (const int signal : {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGTRAP})
    filterSignal(signal, filterFault);
  relayHandlers();
});

} // namespace

} // namespace cucc::runtime
