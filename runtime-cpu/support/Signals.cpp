// Each signal action that the program installs is kept in a slot, and the system is given that
// slot's relay function in its place. A relay runs the signal's filter, and moves the program's
// handler off a kernel's stack. Each relay stands for one action, so a program that saves a relay
// and later restores or calls it still reaches the intended handler.
//
// Asking the system for the current handlers and masks would double the cost of a launch. So the
// runtime interposes sigaction, pthread_sigmask and related functions, to learn of each change and
// to hide the relays. That works only if the runtime precedes the C library in the symbol search
// order. Otherwise, as after dlopen, launches do ask the system, at a rate that keeps the cost low.
//
// Everything here but SignalScope::prepare is async-signal-safe.
#include "runtime-cpu/support/Signals.h"

#include "cucc/abi/objects.h"
#include "runtime-cpu/support/Assert.h"
#include "runtime-cpu/support/Bits.h"
#include "runtime-cpu/support/Callback.h"
#include "runtime-cpu/support/Lifetime.h"
#include "runtime-cpu/support/Mapping.h"
#include "runtime-cpu/support/Waiting.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <dlfcn.h>

// The C library's other names for the functions that this file defines.
extern "C" int __sigaction(int, const struct sigaction *, struct sigaction *) noexcept;
extern "C" sighandler_t bsd_signal(int, sighandler_t) noexcept;

namespace cucc::runtime {
namespace {

using Action = struct sigaction;
using Handler = void (*)(int, siginfo_t *, void *);
/// A signal set in Linux's format, in which signal n is bit n - 1.
using SignalSet = uint64_t;

constexpr SignalSet setOf(int signal) {
  return signal > 0 && signal < NSIG ? SignalSet(1) << (signal - 1) : 0;
}
SignalSet setOf(const sigset_t &signals) {
  SignalSet set;
  memcpy(&set, &signals, sizeof set);
  return set;
}

/// The C library reserves these two signals for pthread_cancel and setuid.
constexpr SignalSet kReserved = setOf(__SIGRTMIN) | setOf(__SIGRTMIN + 1);

/// Returns the previous mask.
SignalSet changeMask(int how, SignalSet set) {
  SignalSet previous = 0;
  syscall(SYS_rt_sigprocmask, how, &set, &previous, sizeof set);
  return previous;
}

constexpr stack_t kNoStack{.ss_sp = nullptr, .ss_flags = SS_DISABLE, .ss_size = 0};

int changeAlternateStack(const stack_t *stack, stack_t *previous) {
  return syscall(SYS_sigaltstack, stack, previous);
}

std::array<SignalFilter, NSIG> filters;
std::atomic<SignalSet> filtered, relayed, preceded;
bool (*beforeDefaultAction)(int signal);
/// Whether the program's calls reach the interposed functions at the end of this file.
bool isInterposed;

[[gnu::constructor]] void findWhetherToldOfChanges() {
  void *const program = dlopen(nullptr, RTLD_LAZY);
  isInterposed = dlsym(program, "sigaction") == reinterpret_cast<void *>(sigaction) &&
                 dlsym(program, "pthread_sigmask") == reinterpret_cast<void *>(pthread_sigmask);
}

/// Limits a check to a hundredth of a thread's time, after a first burst of about a hundred calls.
class RateLimiter {
public:
  template <class Check> void runIfDue(Nanoseconds time, Check check) {
    constexpr int kTimeFactor = 100, kBurst = 100;
    if (time < notBefore)
      return;
    check();
    // A check that was preempted says nothing about the cost.
    cost = std::min(cost, now() - time);
    notBefore = std::max(notBefore, time - kBurst * kTimeFactor * cost) + kTimeFactor * cost;
  }

private:
  Nanoseconds notBefore = 0, cost = 20 * kMicrosecond;
};

} // namespace

/// The state of each thread that has run device code.
struct ThreadSignals {
  ThreadSignals() { current = this; }
  ~ThreadSignals() {
    current = nullptr;
    noteChange();
    if (stack_t existing; changeAlternateStack(nullptr, &existing) == 0 && owns(existing))
      changeAlternateStack(&kNoStack, nullptr);
  }

  static void noteChange() { SignalScope::isPrepared = false; }
  static bool exchangeActive(bool active) { return std::exchange(SignalScope::active, active); }

  bool owns(const stack_t &alternate) const { return alternate.ss_sp == stack.begin(); }

  /// A kernel that overflows its stack leaves no room there for a handler.
  void requireAlternateStack() {
    const stack_t own{.ss_sp = stack.begin(), .ss_flags = 0, .ss_size = stack.size()};
    if (stack_t existing;
        changeAlternateStack(nullptr, &existing) == 0 && existing.ss_flags & SS_DISABLE)
      changeAlternateStack(&own, nullptr);
    hasAlternateStack = true;
  }

  [[gnu::tls_model("initial-exec")]] static inline thread_local ThreadSignals *current = nullptr;

  /// The signal stack. It is as large as a thread's usual stack, since the program's handlers run
  /// on it.
  const Mapping stack{8 * kMiB};
  bool hasAlternateStack = false, mayBlockFiltered = true;
  RateLimiter filteredLimiter, relayedLimiter;
};

namespace {

struct Slot {
  std::atomic<bool> isFilled;
  Action action;
};

constexpr size_t kSlots = 128;
std::array<Slot, kSlots> slots;
std::atomic<size_t> slotsTaken;

void adopt(int signal);

bool hasHandler(const Action &action) {
  return action.sa_handler != SIG_DFL && action.sa_handler != SIG_IGN;
}

bool isPreceded(int signal, const Action &action) {
  return preceded & setOf(signal) && action.sa_handler == SIG_DFL;
}

void callHandler(const Action &action, int signal, siginfo_t *info, void *context) {
  // A handler may leave by longjmp, with its mask still in force.
  ThreadSignals::noteChange();
  if (!SignalScope::isActive())
    return action.sa_sigaction(signal, info, context);
  const auto call = [&] {
    // The handler is host code. If it calls exit, destructors must not wait for the interrupted
    // device work.
    abi::Thread *const interrupted = std::exchange(__cucc_thread, nullptr);
    const InCallback inCallback;
    ThreadSignals::exchangeActive(false);
    action.sa_sigaction(signal, info, context);
    ThreadSignals::exchangeActive(true);
    __cucc_thread = interrupted;
  };
  stack_t alternate{};
  changeAlternateStack(nullptr, &alternate);
  if (__cucc_thread && !(alternate.ss_flags & SS_ONSTACK))
    onSignalStack(call);
  else
    call();
}

/// Delivers a signal to the program, as the system would have done under `action`.
void deliver(const Action &action, int signal, siginfo_t *info, void *context) {
  const Action byDefault{};
  if (!hasHandler(action)) {
    const bool wasSent = preceded & setOf(signal) || info->si_code <= 0;
    if (wasSent && action.sa_handler == SIG_IGN)
      return;
    __sigaction(signal, &byDefault, nullptr);
    // On return a fault happens again, and its core dump then shows the right instruction.
    if (wasSent || signal == SIGTRAP)
      raise(signal);
    return;
  }
  if (action.sa_flags & SA_RESETHAND) {
    __sigaction(signal, &byDefault, nullptr);
    adopt(signal);
  }
  changeMask(SIG_BLOCK,
             (setOf(action.sa_mask) | (action.sa_flags & SA_NODEFER ? 0 : setOf(signal))) &
                 ~kReserved);
  callHandler(action, signal, info, context);
}

[[gnu::noinline]] void dispatch(int signal, siginfo_t *info, void *context, const Action &action) {
  if (filtered & setOf(signal)) {
    if (!filters[signal](signal, *info, context))
      deliver(action, signal, info, context);
  } else if (hasHandler(action)) {
    // SA_RESETHAND may just have put back the default action.
    if (preceded & setOf(signal))
      adopt(signal);
    callHandler(action, signal, info, context);
  } else if (isPreceded(signal, action) && beforeDefaultAction(signal)) {
    deliver(action, signal, info, context);
  }
}

template <size_t kSlot> void relay(int signal, siginfo_t *info, void *context) {
  dispatch(signal, info, context, slots[kSlot].action);
}

constexpr auto kRelays = []<size_t... kSlot>(std::index_sequence<kSlot...>) {
  return std::array<Handler, kSlots>{relay<kSlot>...};
}(std::make_index_sequence<kSlots>());

bool areEqual(const Action &a, const Action &b) {
  constexpr int kRestorer = 0x04000000; // The C library adds this flag.
  return a.sa_handler == b.sa_handler && (a.sa_flags | kRestorer) == (b.sa_flags | kRestorer) &&
         setOf(a.sa_mask) == setOf(b.sa_mask);
}

/// Finds or fills the slot for `action`. Returns null once all slots are taken.
Handler relayFor(const Action &action) {
  for (size_t slot = 0; slot < kSlots; ++slot)
    if (slots[slot].isFilled && areEqual(slots[slot].action, action))
      return kRelays[slot];
  const size_t slot = slotsTaken++;
  if (slot >= kSlots)
    return nullptr;
  slots[slot].action = action;
  slots[slot].isFilled = true;
  return kRelays[slot];
}

/// Returns the program's action, given the possibly wrapped action that the system holds.
Action unwrap(int signal, Action action) {
  if (!hasHandler(action))
    return action;
  const auto *found = std::ranges::find(kRelays, action.sa_sigaction);
  if (found == kRelays.end())
    return action;
  const Action &kept = slots[found - kRelays.begin()].action;
  action.sa_handler = kept.sa_handler;
  return filtered & setOf(signal) || isPreceded(signal, kept) ? kept : action;
}

/// Returns the action to give the system in place of `action`, which may already be wrapped.
Action wrap(int signal, const Action &action) {
  const Action own = unwrap(signal, action);
  const bool isFiltered = filtered & setOf(signal);
  if (!isFiltered && !isPreceded(signal, own) && !(relayed & setOf(signal) && hasHandler(own)))
    return own;
  Action wrapped{};
  if (isFiltered) {
    wrapped.sa_sigaction = relayFor(own);
    // A filter leaves by a switch of fibers, which does not restore the signal mask.
    wrapped.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER |
                       (hasHandler(own) ? own.sa_flags & SA_RESTART : SA_RESTART);
  } else if (!hasHandler(own)) {
    wrapped.sa_sigaction = relayFor(own);
    wrapped.sa_flags = SA_ONSTACK | SA_NODEFER | SA_RESTART;
  } else {
    // The system applies the flags and the mask, so one slot serves all uses of a handler.
    Action handlerAlone{};
    handlerAlone.sa_handler = own.sa_handler;
    wrapped = own;
    wrapped.sa_sigaction = relayFor(handlerAlone);
  }
  return wrapped.sa_sigaction ? wrapped : own;
}

/// Wraps the action that the system has for `signal`.
void adopt(int signal) {
  Action installed, replaced;
  if (__sigaction(signal, nullptr, &installed) != 0)
    return;
  // If another thread has installed an action in the meantime, wrap that action instead.
  for (Action wrapped = wrap(signal, installed); !areEqual(wrapped, installed);
       wrapped = wrap(signal, replaced)) {
    if (__sigaction(signal, &wrapped, &replaced) != 0 || areEqual(replaced, installed))
      return;
    installed = wrapped;
  }
}

void adoptAll(SignalSet signals) {
  forEachBit(signals, [](int bit) { adopt(bit + 1); });
}

sighandler_t installWith(sighandler_t (*install)(int, sighandler_t), int signal,
                         sighandler_t handler) {
  Action previous{};
  previous.sa_handler = install(signal, handler);
  if (previous.sa_handler != SIG_ERR && (filtered | relayed | preceded) & setOf(signal))
    adopt(signal);
  return unwrap(signal, previous).sa_handler;
}

} // namespace

void filterSignal(int signal, SignalFilter filter) {
  CUCC_ASSERT(!filters[signal], "a signal has one filter");
  filters[signal] = filter;
  filtered |= setOf(signal);
  adopt(signal);
}

void relayHandlers() {
  relayed = ~(kReserved | setOf(SIGKILL) | setOf(SIGSTOP));
  adoptAll(relayed & ~filtered);
}

void precedeDefaultAction(std::initializer_list<int> signals, bool (*action)(int signal)) {
  beforeDefaultAction = action;
  for (const int signal : signals)
    preceded |= setOf(signal);
  adoptAll(preceded);
}

void SignalScope::prepare() {
  ThreadSignals &thread = PerThread<ThreadSignals>::get();
  if (isInterposed) {
    thread.mayBlockFiltered = true;
  } else {
    const Nanoseconds time = now();
    thread.filteredLimiter.runIfDue(time, [&] {
      adoptAll(filtered);
      thread.requireAlternateStack();
      thread.mayBlockFiltered = true;
    });
    thread.relayedLimiter.runIfDue(time, [] { adoptAll(relayed & ~filtered); });
  }
  if (!thread.hasAlternateStack)
    thread.requireAlternateStack();
  // An outer scope has already unblocked the signals.
  if (wasActive)
    return;
  if (thread.mayBlockFiltered)
    unblocked = changeMask(SIG_UNBLOCK, filtered) & filtered;
  thread.mayBlockFiltered = unblocked;
  isPrepared = isInterposed && !unblocked;
}

void SignalScope::blockAgain() const { changeMask(SIG_BLOCK, unblocked); }

void callOnSignalStack(void (*function)(void *), void *argument) {
  const ThreadSignals *thread = ThreadSignals::current;
  if (!thread || thread->stack.contains(__builtin_frame_address(0)))
    function(argument);
  else
    cpu::callOnStack(argument, function, thread->stack.end());
}

} // namespace cucc::runtime

using namespace cucc::runtime;

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the C library declares these.

int sigaction(int signal, const Action *action, Action *previous) noexcept {
  const Action wrapped = action ? wrap(signal, *action) : Action{};
  const int result = __sigaction(signal, action ? &wrapped : nullptr, previous);
  if (result == 0 && previous)
    *previous = unwrap(signal, *previous);
  return result;
}

sighandler_t signal(int signal, sighandler_t handler) noexcept {
  return installWith(bsd_signal, signal, handler);
}

/// In strict ISO C, the headers give signal() this name.
sighandler_t __sysv_signal(int signal, sighandler_t handler) noexcept {
  return installWith(sysv_signal, signal, handler);
}

int sigprocmask(int how, const sigset_t *signals, sigset_t *previous) noexcept {
  const SignalSet set = signals ? setOf(*signals) & ~kReserved : 0;
  if (set & filtered)
    ThreadSignals::noteChange();
  return syscall(SYS_rt_sigprocmask, how, signals ? &set : nullptr, previous, sizeof set);
}

int pthread_sigmask(int how, const sigset_t *signals, sigset_t *previous) noexcept {
  const int saved = errno;
  return sigprocmask(how, signals, previous) == 0 ? 0 : std::exchange(errno, saved);
}

int sigaltstack(const stack_t *stack, stack_t *previous) noexcept {
  const int result = changeAlternateStack(stack, previous);
  ThreadSignals *const thread = ThreadSignals::current;
  if (result != 0 || !thread)
    return result;
  if (stack) {
    thread->hasAlternateStack = false;
    ThreadSignals::noteChange();
  }
  if (previous && thread->owns(*previous))
    *previous = kNoStack;
  return 0;
}

// NOLINTEND(readability-inconsistent-declaration-parameter-name)
