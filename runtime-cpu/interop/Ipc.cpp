#include "runtime-cpu/interop/Ipc.h"

#include "runtime-cpu/engine/SoleUse.h"
#include "runtime-cpu/memory/Protection.h"
#include "runtime-cpu/schedule/MovingPages.h"

#include <fcntl.h>
#include <sys/stat.h>

namespace cucc::runtime {
namespace {

constexpr uint64_t kMemoryMagic = 0x316d656d63637563, kEventMagic = 0x3174766563637563,
                   kPieceMagic = 0x3163657063637563, kPoolMagic = 0x316c6f7063637563;

struct PoolFile {
  uint64_t magic;
  PoolIdentity identity;
};

struct Import {
  /// The importing context (null for a pool's pointer), the exporting process, and its allocation's
  /// id.
  using Key = std::tuple<const Context *, int32_t, uint64_t>;

  Key key;
  Mapping pages;
  unsigned references = 1;
};

struct Imports {
  using ByPointer = std::map<void *, Import>;

  ByPointer::iterator find(void *pointer, bool isPiece) {
    const auto found = byPointer.find(pointer);
    require(found != byPointer.end() && !std::get<0>(found->second.key) == isPiece,
            "the pointer was not imported, or not in the way that this call undoes");
    return found;
  }

  Mapping forget(ByPointer::iterator import) {
    pointers.erase(import->second.key);
    return std::move(byPointer.extract(import).mapped().pages);
  }

  std::mutex mutex;
  ByPointer byPointer;
  std::map<Import::Key, void *> pointers;
};

File openShared(const SharedRange &range, uint64_t magic) {
  require(range.magic == magic && range.offset <= range.fileBytes &&
              range.bytes <= range.fileBytes - range.offset,
          "the handle is not one that was exported for this kind of object");
  require(range.process != getpid() || magic == kPieceMagic, cudaErrorDeviceUninitialized,
          "a process cannot open a handle that it has exported itself");
  const std::string path = format("/proc/%d/fd/%d", range.process, range.descriptor);
  File file(open(path.c_str(), O_RDWR | O_CLOEXEC | O_NONBLOCK));
  // The exporter may have ended, and its process ID been reused, so check that this is the file.
  struct stat status;
  require(file.isOpen() && fcntl(file.get(), F_GET_SEALS) >= 0 && fstat(file.get(), &status) == 0 &&
              std::cmp_equal(status.st_size, range.fileBytes),
          cudaErrorInvalidResourceHandle,
          "the exporting process has ended, has freed the memory, or is another user's");
  return file;
}

SharedRange share(const Allocation &allocation, uint64_t magic) {
  // From now on, another process may update this memory.
  immortal<SharedUse>();
  std::optional<MovingPages> moving;
  const SharedSegment segment = shareSegment(allocation.base, [&] { moving.emplace(); });
  const uint64_t offset = allocation.base - segment.start;
  return {magic,  getpid(),         segment.descriptor, segment.bytes,
          offset, allocation.bytes, allocation.id};
}

void *mapShared(const SharedRange &range, uint64_t magic, const Context *context, int device) {
  require(range.magic == magic, "the handle is not one that was exported for this kind of memory");
  const Import::Key key{context, range.process, range.allocationId};
  const Locked<Imports> imports;
  if (const auto found = imports->pointers.find(key); found != imports->pointers.end()) {
    ++imports->byPointer.at(found->second).references;
    return found->second;
  }
  const File file = openShared(range, magic);
  Mapping pages(range.fileBytes);
  file.mapAt(pages.begin(), pages.size());
  reserveForDevice(pages.begin(), pages.size());
  char *pointer = pages.begin() + range.offset;
  addAllocation(
      {pointer, range.bytes, MemoryKind::Device, MemorySource::Imported, nullptr, device});
  imports->byPointer.emplace(pointer, Import{key, std::move(pages)});
  return imports->pointers[key] = pointer;
}

PoolIdentity identityOf(const Pool &pool) {
  require(pool.isShareable && !pool.original,
          "only a pool that this process created with a shareable handle type can be exported");
  return {pool.handle, getpid(), pool.device};
}

} // namespace

SharedRange exportMemory(const void *pointer) {
  const std::optional<Allocation> allocation = findAllocation(pointer);
  require(allocation && allocation->source == MemorySource::Heap &&
              allocation->kind == MemoryKind::Device,
          "only memory from cudaMalloc can be exported as an IPC handle");
  return share(*allocation, kMemoryMagic);
}

void *importMemory(Context &context, const SharedRange &range) {
  return mapShared(range, kMemoryMagic, &context, context.device);
}

void closeImportedMemory(void *pointer) {
  const Locked<Imports> imports;
  const auto import = imports->find(pointer, false);
  if (--import->second.references)
    return;
  removeAllocation(pointer, MemorySource::Imported);
  imports->forget(import);
}

void closeImportedMemoryOf(const Context &context) {
  const Locked<Imports> imports;
  for (const auto &[key, pointer] : std::map(imports->pointers))
    if (std::get<0>(key) == &context) {
      removeAllocation(pointer, MemorySource::Imported);
      imports->forget(imports->byPointer.find(pointer));
    }
}

int exportPhysical(PhysicalHandle handle) {
  std::optional<MovingPages> moving;
  return sharePhysical(handle, [&] { moving.emplace(); });
}

File exportPool(const Pool &pool) {
  const PoolFile contents{kPoolMagic, identityOf(pool)};
  File file = File::inMemory(sizeof contents);
  require(pwrite(file.get(), &contents, sizeof contents, 0) == sizeof contents,
          cudaErrorOperatingSystem, "the pool's file cannot be written");
  return file;
}

cudaMemPool_t importPool(int descriptor) {
  PoolFile contents;
  require(pread(descriptor, &contents, sizeof contents, 0) == sizeof contents &&
              contents.magic == kPoolMagic,
          "the descriptor is not that of an exported pool");
  return Pool::importFrom(contents.identity);
}

SharedPiece exportPiece(const void *pointer) {
  const PoolIdentity pool = identityOf(deref(
      Pool::ownerOf(pointer).get(), "the pointer must be the start of an allocation from a pool"));
  return {share(findAllocation(pointer).value(), kPieceMagic), pool};
}

void *importPiece(const Pool &pool, const SharedPiece &piece) {
  require(pool.original == piece.pool,
          "the pointer was exported from another pool than the one that was imported");
  return mapShared(piece.range, kPieceMagic, nullptr, pool.device);
}

void freeImportedPiece(void *pointer, Stream *stream) {
  Locked<Imports> imports;
  Mapping pages = imports->forget(imports->find(pointer, true));
  imports.unlock();
  // The piece stays in the table of allocations until the stream's earlier work has ended. That
  // work would otherwise mistake it for host memory, since it lies in no heap.
  auto release = [pointer, pages = std::move(pages)] {
    removeAllocation(pointer, MemorySource::Imported);
  };
  if (stream)
    stream->ordered().push(std::move(release));
  else
    release();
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
  return {kEventMagic, getpid(), file.get(), sizeof(Counts), 0, 0, 0};
}

void SharedEvent::record(Stream &stream) {
  stream.ordered().push([counts = counts, recording = ++counts->recorded] {
    for (uint64_t seen = counts->reached;
         seen < recording && !counts->reached.compare_exchange_weak(seen, recording);) {
    }
  });
}

void SharedEvent::makeWait(Stream &stream) {
  if (!hasHappened())
    stream.ordered().pushForWorker(
        [counts = counts, recording = counts->recorded.load(), &context = stream.context] {
          counts->waitFor(recording, context);
        });
}

bool SharedEvent::hasHappened() { return counts->reached >= counts->recorded; }

void SharedEvent::synchronize() {
  requireMayWait();
  counts->waitFor(counts->recorded, context);
  context.requireUsable();
}

} // namespace cucc::runtime
