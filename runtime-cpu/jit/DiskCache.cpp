#include "runtime-cpu/jit/DiskCache.h"

#include "cucc/abi/jit_transport.h"
#include "runtime-cpu/support/Error.h"
#include "runtime-cpu/support/Mapping.h"
#include "runtime-cpu/support/Settings.h"

#include <fcntl.h>
#include <filesystem>
#include <sys/resource.h>
#include <sys/stat.h>

namespace cucc::runtime {

namespace fs = std::filesystem;

constexpr uint64_t kMostInTally = 1 << 16;

static fs::path entryPath(const std::string &key) {
  const std::string name = format("%016zx", jit::hashOf(key));
  return fs::path(settings().cacheDirectory) / name.substr(0, 1) /
         (name + std::string(jit::kCacheSuffix));
}

static void makePrivateDirectories(const fs::path &directory) {
  if (mkdir(directory.c_str(), S_IRWXU) != 0 && errno == ENOENT && directory.has_parent_path()) {
    makePrivateDirectories(directory.parent_path());
    mkdir(directory.c_str(), S_IRWXU);
  }
}

std::string readCache(const std::string &key) {
  if (settings().cacheDirectory.empty())
    return {};
  const File file(open(entryPath(key).c_str(), O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK));
  struct stat status;
  if (!file.isOpen() || fstat(file.get(), &status) != 0 || status.st_uid != geteuid() ||
      status.st_mode & (S_IWGRP | S_IWOTH) ||
      std::cmp_greater(status.st_size, jit::kCacheShardBytes))
    return {};
  std::string entry(status.st_size, '\0');
  if (read(file.get(), entry.data(), entry.size()) != status.st_size)
    return {};
  const std::string_view answer = jit::answerInEntry(entry, key);
  // Mark the entry as recently used, since eviction goes by modification time.
  if (!answer.empty())
    futimens(file.get(), nullptr);
  return std::string(answer);
}

std::string prepareCacheFile(const std::string &key) {
  if (settings().cacheDirectory.empty())
    return {};
  const fs::path path = entryPath(key);
  makePrivateDirectories(path.parent_path());
  std::error_code error;
  const fs::path shard = fs::canonical(path.parent_path(), error);
  return error ? "" : shard / path.filename();
}

// A tally is the size of a file, since appending needs no lock. Its name has the suffix of an entry
// in it, so the JIT evicts it like one.
static fs::path tallyPath(const std::string &key) { return entryPath(key) += ".tally"; }

uint64_t readTally(const std::string &key) {
  struct stat status;
  const bool exists =
      !settings().cacheDirectory.empty() && lstat(tallyPath(key).c_str(), &status) == 0;
  return exists && S_ISREG(status.st_mode) && status.st_uid == geteuid()
             ? std::min<uint64_t>(status.st_size, kMostInTally)
             : 0;
}

void addToTally(const std::string &key, uint64_t amount) {
  // Writing past this limit would kill the process.
  rlimit fileSize{};
  getrlimit(RLIMIT_FSIZE, &fileSize);
  if (settings().cacheDirectory.empty() || fileSize.rlim_cur < jit::kCacheShardBytes)
    return;
  const fs::path path = tallyPath(key);
  makePrivateDirectories(path.parent_path());
  const File file(open(path.c_str(),
                       O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK,
                       S_IRUSR | S_IWUSR));
  struct stat status;
  if (!file.isOpen() || fstat(file.get(), &status) != 0 ||
      std::cmp_greater(status.st_size, kMostInTally))
    return;
  const std::string marks(std::min(amount, kMostInTally), '.');
  std::ignore = write(file.get(), marks.data(), marks.size());
}

} // namespace cucc::runtime
