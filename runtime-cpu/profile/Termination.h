// Lets the profile be written when a signal such as SIGTERM ends the process. A handler may neither
// allocate nor lock, so it wakes a thread that does the writing, and waits for that thread.
#pragma once

namespace cucc::runtime {

/// Arranges for `write` to run on a thread of its own before a signal that the program does not
/// handle ends the process. Call this once.
void writeBeforeTermination(void (*write)(int signal));

/// Marks a scope in which this thread holds a lock that `write` needs. A signal that interrupts the
/// scope takes effect at its end.
class TerminationPostponed {
public:
  TerminationPostponed();
  TerminationPostponed(const TerminationPostponed &) = delete;
  ~TerminationPostponed();

  /// Whether this thread is in such a scope, or in a handler that has interrupted one.
  static bool isInForce();
};

} // namespace cucc::runtime
