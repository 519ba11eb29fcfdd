#include "runtime-cpu/memory/Ipc.h"

#include "runtime-cpu/memory/Allocations.h"
#include "runtime-cpu/memory/Protection.h"

#include <fcntl.h>
#include <sys/stat.h>

namespace cucc::runtime {
namespace {

constexpr uint64_t kMemoryMagic = 0x316d656d63637563, kEventMagic = 0x3174766563637563;

struct Imports {
  std::mutex mutex;
  std::map<const void *, Mapping> byPointer;
};

File openShared(const SharedRange &range, uint64_t magic) {
  require(range.magic == magic && range.offset <= range.fileBytes &&
          range.bytes <= range.fileBytes - range.offset);
  require(range.process != getpid(), cudaErrorDeviceUninitialized);
  File file(
      open(("/proc/" + std::to_string(range.process) + "/fd/" + std::to_string(range.descriptor))
               .c_str(),
           O_RDWR | O_CLOEXEC | O_NONBLOCK));
  // The exporter may be gone, and its number reused.
  struct stat status;
  require(file.isOpen() && fcntl(file.get(), F_GET_SEALS) >= 0 && fstat(file.get(), &status) == 0 &&
              std::cmp_equal(status.st_size, range.fileBytes),
          cudaErrorInvalidResourceHandle);
  return file;
}

} // namespace

SharedRange exportMemory(Context &context, const void *pointer) {
  const std::optional<Allocation> allocation = findAllocation(pointer);
  require(allocation && allocation->origin == Origin::Heap &&
          allocation->kind == MemoryKind::Device);
  if (!isSegmentShared(pointer))
    context.drain();
  const SharedSegment segment = shareSegment(pointer);
  return {kMemoryMagic,
          getpid(),
          segment.descriptor,
          segment.bytes,
          static_cast<uint64_t>(allocation->base - segment.start),
          allocation->bytes};
}

void *importMemory(Context &context, const SharedRange &range) {
  const File file = openShared(range, kMemoryMagic);
  Mapping pages(range.fileBytes);
  file.mapAt(pages.begin(), pages.size());
  reserveForDevice(pages.begin(), pages.size());
  char *pointer = pages.begin() + range.offset;
  addAllocation(
      {pointer, range.bytes, MemoryKind::Device, Origin::Imported, nullptr, context.device});
  Imports &imports = immortal<Imports>();
  const std::lock_guard lock(imports.mutex);
  imports.byPointer.emplace(pointer, std::move(pages));
  return pointer;
}

void closeImportedMemory(void *pointer) {
  require(removeAllocation(pointer, Origin::Imported).has_value());
  Imports &imports = immortal<Imports>();
  const std::lock_guard lock(imports.mutex);
  imports.byPointer.erase(pointer);
}

struct SharedEvent::Counts {
  static std::shared_ptr<Counts> in(const File &file) {
    const auto page = std::make_shared<Mapping>(sizeof(Counts));
    file.mapAt(page->begin(), page->size());
    return {page, reinterpret_cast<Counts *>(page->begin())};
  }

  void waitFor(uint64_t recording, const Context &context) const {
    pollUntil([&] { return reached >= recording || context.error(); });
  }

  std::atomic<uint64_t> recorded, reached;
};

SharedEvent::SharedEvent(Context &context, unsigned flags)
    : Event(context, flags), file(File::inMemory(sizeof(Counts))), counts(Counts::in(file)) {}

SharedEvent::SharedEvent(Context &context, const SharedRange &range)
    : Event(context, cudaEventInterprocess | cudaEventDisableTiming),
      file(openShared(range, kEventMagic)), counts(Counts::in(file)) {}

SharedRange SharedEvent::exported() const {
  return {kEventMagic, getpid(), file.get(), sizeof(Counts), 0, 0};
}

void SharedEvent::record(Stream &stream) {
  stream.ordered().push([counts = counts, recording = ++counts->recorded] {
    for (uint64_t seen = counts->reached;
         seen < recording && !counts->reached.compare_exchange_weak(seen, recording);) {
    }
  });
}

void SharedEvent::holdBack(Stream &stream) {
  if (!hasHappened())
    stream.ordered().pushForWorker(
        [counts = counts, recording = counts->recorded.load(), &context = stream.context] {
          counts->waitFor(recording, context);
        });
}

bool SharedEvent::hasHappened() { return counts->reached >= counts->recorded; }

void SharedEvent::synchronize() {
  Stream::requireMayWait();
  counts->waitFor(counts->recorded, context);
  context.requireUsable();
}

} // namespace cucc::runtime
