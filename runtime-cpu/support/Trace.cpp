#include "runtime-cpu/support/Trace.h"

#include "runtime-cpu/support/Error.h"
#include "runtime-cpu/support/Symbols.h"

#include <algorithm>
#include <span>
#include <unwind.h>
#include <utility>

namespace cucc::runtime {

std::string SourceLocation::shortFunction() const {
  constexpr size_t kLongest = 160;
  return function.size() <= kLongest ? function : function.substr(0, kLongest) + "...";
}

std::string atLine(const SourceLocations &locations) {
  for (const SourceLocation &location : locations)
    if (!location.file.empty())
      return format(" at %s:%zu", location.file.c_str(), location.line);
  return "";
}

Trace Trace::here() {
  Trace trace;
  std::span<void *> rest = trace.returnAddresses;
  // Call the unwinder directly, because backtrace() would load it with dlopen.
  _Unwind_Backtrace(
      [](_Unwind_Context *frame, void *closure) {
        auto &unfilled = *static_cast<std::span<void *> *>(closure);
        unfilled.front() = reinterpret_cast<void *>(_Unwind_GetIP(frame));
        unfilled = unfilled.subspan(1);
        return unfilled.empty() ? _URC_END_OF_STACK : _URC_NO_REASON;
      },
      &rest);
  return trace;
}

Trace Trace::interrupted() {
  // After a jump to a wild address the unwinder faults too, and the handler comes here again.
  static thread_local bool isUnwinding = false;
  if (std::exchange(isUnwinding, true)) {
    isUnwinding = false;
    return {};
  }
  const Trace whole = here();
  isUnwinding = false;
  // Skip the handler's frames and the signal trampoline. The next address is the faulting
  // instruction itself.
  const auto end = whole.returnAddresses.end();
  const auto trampoline = std::find_if_not(whole.returnAddresses.begin(), end - 2, isInRuntime);
  Trace trace;
  std::copy(trampoline + 1, end, trace.returnAddresses.begin());
  // A return address points past its instruction, so adjust the faulting address to match.
  trace.returnAddresses[0] = static_cast<char *>(trace.returnAddresses[0]) + 1;
  return trace;
}

} // namespace cucc::runtime
