// Precompiling takes a little longer than parsing. So without -pch it waits for the second program
// that starts the same way.
#include "compiler/nvrtc/PreambleCache.h"

#include "cudafe/CompileProgram.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/FileSystem.h>

#include <deque>
#include <mutex>

namespace cucc::nvrtc {
namespace {

constexpr size_t kEntries = 8;

/// All that a preamble depends on, apart from the files on disk.
struct Key {
  bool operator==(const Key &) const = default;

  std::vector<std::string> options;
  std::string workingDirectory, name, text;
  std::map<std::string, std::string> headers;
};

struct Entry {
  explicit Entry(Key key) : key(std::move(key)) {}

  const Key key;
  /// Makes other threads wait for the preamble, rather than precompile it too.
  std::mutex mutex;
  bool isWanted = false, isTried = false;
  std::shared_ptr<const cudafe::Preamble> preamble;
};

std::shared_ptr<Entry> findOrAddEntry(Key key) {
  static std::mutex mutex;
  static std::deque<std::shared_ptr<Entry>> entries; // The latest comes first.
  const std::scoped_lock lock(mutex);
  const auto found = llvm::find_if(entries, [&](const auto &entry) { return entry->key == key; });
  if (found != entries.end())
    std::rotate(entries.begin(), found, found + 1);
  else
    entries.push_front(std::make_shared<Entry>(std::move(key)));
  entries.resize(std::min(entries.size(), kEntries));
  return entries.front();
}

} // namespace

std::shared_ptr<const cudafe::Preamble> findPreamble(const cudafe::Job &job,
                                                     const Options &options) {
  llvm::SmallString<128> directory;
  if (llvm::sys::fs::current_path(directory))
    return nullptr;
  const std::shared_ptr<Entry> entry = findOrAddEntry(
      {options.words, directory.str().str(), job.input, job.program->text, job.program->headers});
  const std::scoped_lock lock(entry->mutex);
  if (!std::exchange(entry->isWanted, true) && !options.wantsPrecompiledHeaders)
    return nullptr;
  if (!std::exchange(entry->isTried, true) ||
      (entry->preamble && !cudafe::isCurrent(*entry->preamble)))
    entry->preamble = cudafe::precompilePreamble(job);
  return entry->preamble;
}

} // namespace cucc::nvrtc
