#include "runtime-cpu/jit/Locate.h"

#include "runtime-cpu/jit/Jit.h"
#include "runtime-cpu/support/Error.h"
#include "runtime-cpu/support/Symbols.h"

#include <filesystem>
#include <sstream>

namespace cucc::runtime {

Places locate(const Trace &trace) {
  constexpr size_t kMostPlaces = 12; // More would bury the message.
  Places places;
  for (const void *next : trace.returnAddresses) {
    const link_map *object = next && !isInRuntime(next) ? objectHolding(next) : nullptr;
    if (!object)
      continue;
    // Another process reads the file, so its path must not depend on this process.
    std::error_code error;
    const std::string file =
        std::filesystem::canonical(*object->l_name ? object->l_name : "/proc/self/exe", error);
    const uintptr_t offset = reinterpret_cast<uintptr_t>(next) - 1 - object->l_addr;
    std::istringstream frames(locateInSource(file.c_str(), offset));
    for (Place place; getline(frames, place.function) && getline(frames, place.file) &&
                      frames >> place.line && frames.ignore();) {
      // The templates of cuda_runtime.h only wrap the API's functions.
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
