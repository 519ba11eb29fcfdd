#include "runtime-cpu/support/Trace.h"

#include "runtime-cpu/jit/Jit.h"
#include "runtime-cpu/support/Error.h"
#include "runtime-cpu/support/Settings.h"

#include <dlfcn.h>
#include <filesystem>
#include <link.h>
#include <span>
#include <sstream>
#include <unwind.h>
#include <utility>

namespace cucc::runtime {

/// The loaded object that holds `address`. Null for code that the JIT made. Unlike dladdr, this
/// does not take the dynamic loader's lock.
static const link_map *objectAt(const void *address) {
  dl_find_object found;
  return _dl_find_object(const_cast<void *>(address), &found) == 0 ? found.dlfo_link_map : nullptr;
}

static bool isInRuntime(const void *address) {
  return objectAt(address) == objectAt(reinterpret_cast<const void *>(objectAt));
}

std::string Place::shortFunction() const {
  constexpr size_t kLongest = 160;
  return function.size() <= kLongest ? function : function.substr(0, kLongest) + "...";
}

std::string atLine(const Places &places) {
  for (const Place &place : places)
    if (!place.file.empty())
      return format(" at %s:%zu", place.file.c_str(), place.line);
  return "";
}

Trace Trace::here() {
  Trace trace;
  std::span<void *> rest = trace.returnAddresses;
  // backtrace() would load the unwinder with dlopen.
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
  if (std::exchange(isUnwinding, true))
    return isUnwinding = false, Trace();
  const Trace whole = here();
  isUnwinding = false;
  // The handler returns to the system's trampoline, and that to the faulting instruction itself.
  const auto end = whole.returnAddresses.end();
  const auto trampoline = std::find_if_not(whole.returnAddresses.begin(), end - 2, isInRuntime);
  Trace trace;
  std::copy(trampoline + 1, end, trace.returnAddresses.begin());
  trace.returnAddresses[0] = static_cast<char *>(trace.returnAddresses[0]) + 1;
  return trace;
}

Places Trace::places() const {
  constexpr size_t kMostPlaces = 12;
  Places places;
  for (const void *next : returnAddresses) {
    const link_map *object = next && !isInRuntime(next) ? objectAt(next) : nullptr;
    if (!object)
      continue;
    // The JIT's process reads the file, so its path must not depend on this one.
    std::error_code error;
    const std::string file =
        std::filesystem::canonical(*object->l_name ? object->l_name : "/proc/self/exe", error);
    const uintptr_t offset = reinterpret_cast<uintptr_t>(next) - 1 - object->l_addr;
    std::istringstream frames(locateInSource(file.c_str(), offset));
    for (Place place; getline(frames, place.function) && getline(frames, place.file) &&
                      frames >> place.line && frames.ignore();) {
      // Its templates wrap the API's functions.
      if (place.file.ends_with("/cuda_runtime.h") || place.function.starts_with("cudaError cuda"))
        continue;
      place.function =
          place.function.empty()
              ? format("%s+0x%zx", *object->l_name ? object->l_name : "program", offset)
              : demangle(place.function.c_str());
      places.push_back(place);
      if (place.function == "main" || places.size() == kMostPlaces)
        return places;
    }
  }
  return places;
}

} // namespace cucc::runtime
