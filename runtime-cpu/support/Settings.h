// The settings that come from environment variables and from the machine's limits. docs/runtime.md
// lists the variables.
#pragma once

#include "cucc/abi/device.h"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

namespace cucc::runtime {

constexpr unsigned kMostThreads = 1024, kMostDevices = 16;

enum class Engine { Automatic, Fibers, Simd, Specialised };

struct Settings {
  Settings();

  unsigned threads;
  Engine engine;
  std::string cpu;            ///< The CPU to compile for. Empty means this machine's.
  std::string disabledPasses; ///< The JIT parses and validates this list.
  std::string cacheDirectory; ///< Empty for no cache.
  std::string profile;        ///< Empty, "1", or the timeline's path.
  int64_t timeout;            ///< In nanoseconds; 0 for none.
  int64_t jitBudget;          ///< In nanoseconds; 0 scales it with the kernel's size.
  std::optional<uint64_t> shuffleSeed;
  unsigned devices;
  size_t hostMemory, deviceMemory;
  abi::Capability capability; ///< The compute capability that the devices report.
};

/// Returns the settings, which are read on first use. If a variable has a bad value, it prints a
/// message and refuses the call.
const Settings &settings();

/// The path of a file that is installed beside the runtime.
std::string besideRuntime(const char *name);

} // namespace cucc::runtime
