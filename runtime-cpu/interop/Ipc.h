// Memory, pools and events that processes share. Each lies in a memory file, which another process
// of the same user opens through /proc/PID/fd.
#pragma once

#include "runtime-cpu/memory/VirtualMemory.h"
#include "runtime-cpu/stream/Event.h"
#include "runtime-cpu/stream/Pool.h"

namespace cucc::runtime {

/// The contents of an IPC handle.
struct SharedRange {
  uint64_t magic;
  int32_t process, descriptor;
  uint64_t fileBytes, offset, bytes;
  uint64_t allocationId;
};

SharedRange exportMemory(const void *pointer);
/// Maps exported memory. A context that opens the same handle again gets the same pointer, and must
/// close it once for each open.
void *importMemory(Context &context, const SharedRange &range);
void closeImportedMemory(void *pointer);
void closeImportedMemoryOf(const Context &context);

/// Returns a descriptor that the caller must close.
int exportPhysical(PhysicalHandle handle);

/// An exported pool is a memory file that holds its identity.
File exportPool(const Pool &pool);
cudaMemPool_t importPool(int descriptor);

/// The contents of cudaMemPoolPtrExportData. A "piece" is an allocation from a pool.
struct SharedPiece {
  SharedRange range;
  PoolIdentity pool;
};
SharedPiece exportPiece(const void *pointer);
/// Maps an exported piece. Importing the same piece again returns the same pointer, which needs
/// only one free.
void *importPiece(const Pool &pool, const SharedPiece &piece);
/// If `stream` is null, no work may still be using the memory.
void freeImportedPiece(void *pointer, Stream *stream);

/// An interprocess event. Its shared page counts how often it was recorded, and how many of those
/// recordings their streams have reached.
class SharedEvent : public Event {
public:
  SharedEvent(Context &context, unsigned flags);
  SharedEvent(Context &context, const SharedRange &range);

  SharedRange exported() const;

  void record(Stream &stream) override;
  void makeWait(Stream &stream) override;
  bool hasHappened() override;
  void synchronize() override;

private:
  struct Counts;

  File file;
  std::shared_ptr<Counts> counts;
};

} // namespace cucc::runtime
