// An entry is a file that holds a checksum, the key, and the value. It appears by a rename. Entries
// are spread over shards that are bounded one by one, so that a write reads only one small folder.
#include "runtime-cpu/jit/DiskCache.h"

#include "runtime-cpu/support/Mapping.h"

#include <algorithm>
#include <fcntl.h>
#include <filesystem>
#include <sys/resource.h>
#include <sys/stat.h>
#include <vector>

namespace cucc::runtime {
namespace {

namespace fs = std::filesystem;

constexpr size_t kShards = 16, kShardBytes = 256 * kMiB / kShards, kHashDigits = 16;
constexpr std::string_view kSuffix = ".cucc-kernel";

std::string hexHash(std::string_view text) {
  char digits[kHashDigits + 1];
  snprintf(digits, sizeof digits, "%016zx", std::hash<std::string_view>()(text));
  return digits;
}

fs::path entryPath(const std::string &directory, const std::string &key) {
  const std::string name = hexHash(key);
  return fs::path(directory) / name.substr(0, 1) / (name + std::string(kSuffix));
}

void makePrivateDirectories(const fs::path &directory) {
  if (mkdir(directory.c_str(), S_IRWXU) != 0 && errno == ENOENT && directory.has_parent_path()) {
    makePrivateDirectories(directory.parent_path());
    mkdir(directory.c_str(), S_IRWXU);
  }
}

/// Also removes, in their turn, the temporary files of writers that were killed.
void evictLeastRecentlyUsed(const fs::path &shard) {
  struct Entry {
    time_t used;
    size_t bytes;
    fs::path path;
  };
  std::vector<Entry> entries;
  std::error_code error;
  for (fs::directory_iterator file(shard, error), end; file != end; file.increment(error))
    if (struct stat status; file->path().filename().native().find(kSuffix) != std::string::npos &&
                            lstat(file->path().c_str(), &status) == 0)
      entries.push_back({status.st_mtime, alignUp(status.st_size + 1, 4 * kKiB), file->path()});
  std::ranges::sort(entries, std::greater(), &Entry::used);
  size_t total = 0;
  for (const Entry &entry : entries)
    if (total + entry.bytes <= kShardBytes)
      total += entry.bytes;
    else
      fs::remove(entry.path, error);
}

} // namespace

std::string readCache(const std::string &directory, const std::string &key) {
  if (directory.empty())
    return {};
  const File file(
      open(entryPath(directory, key).c_str(), O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK));
  struct stat status;
  if (!file.isOpen() || fstat(file.get(), &status) != 0 || status.st_uid != geteuid() ||
      status.st_mode & (S_IWGRP | S_IWOTH) || std::cmp_greater(status.st_size, kShardBytes))
    return {};
  std::string text(status.st_size, '\0');
  if (text.size() < kHashDigits || read(file.get(), text.data(), text.size()) != status.st_size)
    return {};
  const std::string_view body = std::string_view(text).substr(kHashDigits);
  if (!text.starts_with(hexHash(body)) || !body.starts_with(key + '\0'))
    return {};
  futimens(file.get(), nullptr);
  return std::string(body.substr(key.size() + 1));
}

std::string prepareCache(const std::string &directory, const std::string &key) {
  if (directory.empty())
    return {};
  makePrivateDirectories(entryPath(directory, key).parent_path());
  std::error_code error;
  return fs::canonical(directory, error);
}

void writeCache(const std::string &directory, const std::string &key, const std::string &value) {
  if (directory.empty())
    return;
  const std::string body = key + '\0' + value, text = hexHash(body) + body;
  // Writing past this limit would kill the process.
  rlimit fileSize{};
  getrlimit(RLIMIT_FSIZE, &fileSize);
  if (text.size() > fileSize.rlim_cur || text.size() >= kShardBytes)
    return;
  const fs::path path = entryPath(directory, key);
  std::string temporary = path.native() + ".XXXXXX";
  const File file(mkostemp(temporary.data(), O_CLOEXEC));
  if (!file.isOpen())
    return;
  if (std::cmp_not_equal(write(file.get(), text.data(), text.size()), text.size()) ||
      rename(temporary.c_str(), path.c_str()) != 0)
    unlink(temporary.c_str());
  evictLeastRecentlyUsed(path.parent_path());
}

} // namespace cucc::runtime
