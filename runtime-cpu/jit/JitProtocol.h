// What the runtime and the JIT's process say to each other, over a socket. A message is a list of
// byte strings. Both sides come from one build, so records travel as their bytes.
#pragma once

#include "runtime-cpu/support/Waiting.h"

#include <cstring>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace cucc::runtime::protocol {

using Message = std::vector<std::string>;
using Fields = std::vector<std::string_view>;

/// Both fail if the other side has gone.
bool send(int socket, const Fields &fields);
std::optional<Message> receive(int socket);

template <class Record> std::string_view bytesOf(const Record &record) {
  return {reinterpret_cast<const char *>(&record), sizeof record};
}
template <class Record> Record recordFrom(std::string_view bytes) {
  Record record{};
  bytes.copy(reinterpret_cast<char *>(&record), sizeof record);
  return record;
}

/// Each lists the arguments that a request for it has. An unoptimised module is its abi::Checkable,
/// the bitcode of that, and the names of its symbols.
enum class Job : uint64_t {
  Kernel,      ///< jit::Request, its kernel, CPU and parameters, and each unit's bitcode.
  Ptx,         ///< The text.
  Checked,     ///< The symbol, and the unoptimised module.
  Instance,    ///< The number of kernels, the portable IR, and the unoptimised module.
  ReadObjects, ///< The file's contents.
  Locate,      ///< The file's path, and the address.
};

/// 0 stands for no limit.
struct Budget {
  Nanoseconds processorTime = 0;
  size_t memoryBytes = 0;
};

/// The fields of a request. Without a cache directory, the answer is not stored.
enum : uint8_t { kBuildId, kCpuIdentity, kJob, kBudget, kCacheDirectory, kCacheKey, kArguments };

/// An answer is one field, which starts with one of these. The cache holds the first two kinds.
constexpr char kResult = 'I', kRefusal = 'R';
/// The process ends after it has sent this.
constexpr char kFailure = 'F';

/// From the start of an ELF file. Empty if it has none.
std::string buildIdOf(std::string_view start);
constexpr size_t kBytesWithBuildId = 4096;

} // namespace cucc::runtime::protocol
