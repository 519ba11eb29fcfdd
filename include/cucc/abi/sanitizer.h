// The protocol between cucc-sanitizer and the processes that it checks. Options are passed down in
// an environment variable. Findings come back as records appended to one file, so they survive a
// crash, and any number of processes can send them.
#pragma once

#include <cstdint>
#include <iomanip>
#include <sstream>
#include <string>
#include <vector>

namespace cucc::runtime::sanitizer {

constexpr const char *kOptionsVariable = "CUCC_SANITIZER";

enum Check : uint32_t {
  kMemcheck = 1,
  kRacecheck = 2,
  kInitcheck = 4,
  kSynccheck = 8,
  kAllTools = 15,
  kLeaks = 16,
  kApiErrors = 32,
  kCopiesToHost = 64,
};

/// Chooses kernels by name.
struct Filter {
  enum Match : uint32_t { kName, kSubstring, kRegex };

  void fields(auto visit) { visit(excludes, match, text); }

  bool excludes;
  uint32_t match;
  std::string text;
};

struct Options {
  void fields(auto visit) { visit(findingsFile, checks, launchSkip, launchCount, filters); }

  std::string findingsFile;
  uint32_t checks = 0;
  uint64_t launchSkip = 0, launchCount = 0; ///< A count of 0 means all launches.
  std::vector<Filter> filters;
};

enum Kind : uint32_t {
  kOutOfBounds,
  kUseAfterFree,
  kMisaligned,
  kWildAddress,
  kHostAccess,
  kFault,
  kLeak,
  kApiError,
  kUninitialised,
  kRace,
  kLockStep,
  kDivergentBarrier,
  kWrongMask,
  kDeadlock,
  kUnchecked,
  kStarted, ///< Not a finding: it says that a process has loaded the runtime.
};

struct Rule {
  const char *name;
  uint32_t checks; ///< The rule applies if any of these checks is enabled.
  bool isError;
  const char *summary;
};

/// The rules, indexed by Kind.
constexpr Rule kRules[] = {
    {"out-of-bounds", kMemcheck, true, "An access leaves its allocation or variable"},
    {"use-after-free", kMemcheck, true, "An access goes to memory that has been freed"},
    {"misaligned", kMemcheck, true, "An address is not aligned for its type"},
    {"wild-address", kMemcheck, true, "An access goes to memory that the device cannot reach"},
    {"host-access", kMemcheck, true, "Host code touches device memory"},
    {"fault", kAllTools, true, "A kernel ends with an error"},
    {"leak", kLeaks, true, "Memory is never freed"},
    {"api-error", kApiErrors, true, "A CUDA call returns an error"},
    {"uninitialised", kInitcheck, true, "A value is used that was never written"},
    {"race", kRacecheck, true, "Nothing orders two threads' accesses to shared memory"},
    {"lock-step", kRacecheck, false, "Volatile accesses rely on a warp's lanes running in step"},
    {"divergent-barrier", kSynccheck, true, "The threads of a block wait at different barriers"},
    {"wrong-mask", kSynccheck, true, "A warp collective's mask does not fit its lanes"},
    {"deadlock", kAllTools, true, "A barrier or collective can never complete"},
    {"unchecked", kAllTools, false, "Code runs without checks"},
};

struct Line {
  void fields(auto visit) { visit(text, file, number, isToBlame); }

  std::string text;
  std::string file = {}; ///< Empty unless the line stands for a known place.
  uint64_t number = 0;
  bool isToBlame = false; ///< The finding blames this location. A race blames two.
};

struct Finding {
  void fields(auto visit) { visit(kind, count, key, lines); }

  uint32_t kind = kStarted;
  uint64_t count = 1;
  std::string key = {};         ///< Findings of one kind with the same key are repeats.
  std::vector<Line> lines = {}; ///< The first line is the headline.
};

/// Writes `value` to a std::ostream, or reads it from a std::istream. The text holds no NUL.
template <class Stream, class T> void transfer(Stream &stream, T &value) {
  constexpr bool kWrites = std::is_base_of_v<std::ostream, Stream>;
  const auto word = [&](auto &&token) {
    if constexpr (kWrites)
      stream << token << ' ';
    else
      stream >> token;
  };
  if constexpr (std::is_arithmetic_v<T>) {
    word(value);
  } else if constexpr (std::is_same_v<T, std::string>) {
    word(std::quoted(value));
  } else if constexpr (requires { value.size(); }) {
    size_t size = value.size();
    word(size);
    for (size_t index = 0; index < size && stream; ++index)
      transfer(stream, kWrites ? value[index] : value.emplace_back());
  } else {
    value.fields([&](auto &...fields) { (transfer(stream, fields), ...); });
  }
}

template <class T> std::string encode(T value) {
  std::ostringstream stream;
  stream.imbue(std::locale::classic());
  transfer(stream, value);
  return stream.str();
}

template <class T> T decode(const std::string &text) {
  std::istringstream stream(text);
  stream.imbue(std::locale::classic());
  T value;
  transfer(stream, value);
  return stream ? value : T();
}

} // namespace cucc::runtime::sanitizer
