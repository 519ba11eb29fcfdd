// Shares signals with the program. The program keeps its handlers, masks and alternate stacks, and
// may change them at any time, while a kernel's faults still reach the runtime first.
#pragma once

#include <csignal>
#include <cstdint>
#include <initializer_list>

namespace cucc::runtime {

/// Returns whether the signal was the runtime's. If not, it goes to the program's handler.
using SignalFilter = bool (*)(int signal, siginfo_t &info, void *context);

/// From now on, `filter` sees `signal` before the program does. Call this before any SignalScope is
/// created.
void filterSignal(int signal, SignalFilter filter);
/// From now on, none of the program's handlers runs on a kernel's stack.
void relayHandlers();
/// From now on, when one of `signals` is about to end the process by its default action, the
/// signal's handler first calls `action`. If that returns false, the signal is dropped.
void precedeDefaultAction(std::initializer_list<int> signals, bool (*action)(int signal));

/// Marks a scope in which this thread runs device code. It ensures that the thread has a signal
/// stack and that no filtered signal is blocked.
class SignalScope {
public:
  SignalScope() {
    if (!isPrepared) [[unlikely]]
      prepare();
    active = true;
  }
  SignalScope(const SignalScope &) = delete;
  ~SignalScope() {
    active = wasActive;
    if (unblocked) [[unlikely]]
      blockAgain();
  }

  /// This is false inside a handler of the program, even one that has interrupted device code.
  static bool isActive() { return active; }

private:
  friend struct ThreadSignals;

  void prepare();
  void blockAgain() const;

  [[gnu::tls_model("initial-exec")]] static inline thread_local bool isPrepared = false;
  [[gnu::tls_model("initial-exec")]] static inline thread_local bool active = false;
  const bool wasActive = active;
  uint64_t unblocked = 0;
};

void callOnSignalStack(void (*function)(void *), void *argument);

/// Runs `body` on this thread's large signal stack, if it has one. A handler needs this, as it may
/// be running on a small alternate stack of the program's.
template <class Body> void onSignalStack(Body body) {
  callOnSignalStack([](void *closure) { (*static_cast<Body *>(closure))(); }, &body);
}

} // namespace cucc::runtime
