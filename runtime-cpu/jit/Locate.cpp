#include "runtime-cpu/jit/Locate.h"

#include "runtime-cpu/jit/Jit.h"
#include "runtime-cpu/support/Error.h"
#include "runtime-cpu/support/Symbols.h"

#include <filesystem>
#include <sstream>

namespace cucc::runtime {

SourceLocations locate(const Trace &trace) {
  constexpr size_t kMostLocations = 12; // More would bury the message.
  SourceLocations locations;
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
    for (SourceLocation location; getline(frames, location.function) &&
                                  getline(frames, location.file) && frames >> location.line &&
                                  frames.ignore();) {
      // The templates of cuda_runtime.h only wrap the API's functions.
      if (location.file.ends_with("/cuda_runtime.h") ||
          location.function.starts_with("cudaError cuda"))
        continue;
      location.function =
          location.function.empty()
              ? format("%s+0x%zx", *object->l_name ? object->l_name : "program", offset)
              : demangle(location.function.c_str());
      locations.push_back(location);
      if (location.function == "main" || locations.size() == kMostLocations)
        return locations;
    }
  }
  return locations;
}

} // namespace cucc::runtime
