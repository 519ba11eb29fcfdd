#include "codegen/jit/WriteCache.h"

#include "cucc/abi/jit_transport.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MathExtras.h>
#include <llvm/Support/Path.h>

#include <sys/resource.h>
#include <unistd.h>

using namespace llvm;

namespace cucc::codegen {

/// Shrinks `shard` to its size limit. Temporary files left by killed writers count as entries, so
/// they are eventually evicted too.
static void evictLeastRecentlyUsed(StringRef shard) {
  constexpr uint64_t kDiskBlockBytes = 4096;
  struct Entry {
    sys::TimePoint<> used;
    uint64_t bytes;
    std::string path;
  };
  std::vector<Entry> entries;
  std::error_code error;
  for (sys::fs::directory_iterator file(shard, error, /*follow_symlinks=*/false), end;
       file != end && !error; file.increment(error))
    if (const auto status = file->status();
        status && sys::path::filename(file->path()).contains(jit::kCacheSuffix))
      entries.push_back({status->getLastModificationTime(),
                         alignTo(status->getSize() + 1, kDiskBlockBytes), file->path()});
  std::ranges::sort(entries, std::greater(), &Entry::used);
  uint64_t total = 0;
  for (const Entry &entry : entries)
    if (total + entry.bytes <= jit::kCacheShardBytes)
      total += entry.bytes;
    else
      unlink(entry.path.c_str());
}

void writeCache(StringRef path, StringRef entry) {
  // Writing past this limit would kill the process.
  rlimit fileSize{};
  getrlimit(RLIMIT_FSIZE, &fileSize);
  if (entry.size() > fileSize.rlim_cur || entry.size() >= jit::kCacheShardBytes)
    return;
  // LLVM's TempFile would replace this process's signal handlers.
  std::string temporary = path.str() + ".XXXXXX";
  const int file = mkstemp(temporary.data());
  if (file < 0)
    return;
  const bool isWritten = std::cmp_equal(write(file, entry.data(), entry.size()), entry.size());
  close(file);
  if (!isWritten || sys::fs::rename(temporary, path))
    unlink(temporary.c_str());
  evictLeastRecentlyUsed(sys::path::parent_path(path));
}

} // namespace cucc::codegen
