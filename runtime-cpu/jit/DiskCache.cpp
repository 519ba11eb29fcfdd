#include "runtime-cpu/jit/DiskCache.h"

#include "cucc/abi/jit_transport.h"
#include "runtime-cpu/support/Error.h"
#include "runtime-cpu/support/Mapping.h"
#include "runtime-cpu/support/Settings.h"

#include <fcntl.h>
#include <filesystem>
#include <sys/stat.h>

namespace cucc::runtime {

namespace fs = std::filesystem;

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

} // namespace cucc::runtime
