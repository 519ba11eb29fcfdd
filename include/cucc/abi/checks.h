// The contract between checked code and the runtime. Checked code is generated at run time, so
// nothing here is a stored format. This header does not depend on LLVM.
#pragma once

#include <cstddef>
#include <cstdint>

namespace cucc::checks {

/// A place in the source, and the call that it was inlined into.
struct Frame {
  const char *function; ///< May be mangled.
  /// Empty without line information. `line` then only tells the places in a function apart.
  const char *file;
  const Frame *caller;
  uint64_t line;
};

enum SiteFlags : uint32_t {
  kReads = 1,
  kWrites = 2,
  kVolatile = 4,
  kAtomic = 8,        ///< Atomic, or a read that expects concurrent writes, as in a wait.
  kReleases = 16,     ///< Orders the thread's earlier accesses before it.
  kAggregate = 32,    ///< A copy of bytes, which may include padding and unused fields.
  kIgnoresValue = 64, ///< Reads only to replace the value, or a bit-field in it.
  kBlockBarrier = 128,
  kSyncThreads = 256, ///< A barrier that all threads must reach at the same place.
  kCollective = 512,
  kFence = 1024,
  kInVariable = 2048, ///< The access has been checked inline against a variable's bounds.
  kSetsBits = 4096,   ///< An atomic `and` or `or`, which defines some bits whatever they held.
};

/// An operation that is checked.
struct Site {
  const Frame *frame;
  uint32_t flags, alignment;
  // Only the runtime uses these two fields.
  uint64_t id;
  void *cache;
};

enum class Space : uint64_t { Global, Shared, Local, Constant };

struct Variable {
  const char *name;    ///< The mangled name, or "". A shared variable's name is unique.
  const void *address; ///< Set only in Unit::constants.
  uint64_t bytes;
  Space space;
};

/// The entry of an image: one kernel or function, with all that it calls in its own file.
struct Unit {
  void *entry; ///< For a kernel, its abi::Kernel::entry. Otherwise the function itself.
  Site *sites;
  uint64_t siteCount;
  /// The object's literals, virtual tables and so on, which are not registered as variables.
  const Variable *constants;
  uint64_t constantCount;
};

/// Identifies the read that produced an undefined value, which is a value that was never written.
/// The origin of a defined value is 0.
using Origin = uint32_t;

constexpr unsigned kParts = 32;

struct Permit {
  char *address; ///< The address to access, which points to harmless memory after an error.
  Origin origin;
  /// A mask of the parts that are wholly undefined. The access is divided into at most kParts
  /// parts, each as small as possible.
  uint32_t undefinedParts;
};

struct Shuffled {
  uint32_t value;
  Origin origin;
};

} // namespace cucc::checks

extern "C" {

// Checked code calls one of these functions before each access whose address is not known to be
// valid. An exchange is a volatile or atomic access. A number in the name is both the size and the
// alignment of the access.
#define CUCC_SIZED_CHECKS(each) each(4) each(8) each(16)
#define CUCC_DECLARE(bytes)                                                                        \
  cucc::checks::Permit __cucc_check_read##bytes(cucc::checks::Site *site, char *address);          \
  cucc::checks::Permit __cucc_check_write##bytes(cucc::checks::Site *site, char *address);
CUCC_SIZED_CHECKS(CUCC_DECLARE)
#undef CUCC_DECLARE
cucc::checks::Permit __cucc_check_read(cucc::checks::Site *site, char *address, size_t bytes);
cucc::checks::Permit __cucc_check_write(cucc::checks::Site *site, char *address, size_t bytes);
cucc::checks::Permit __cucc_check_exchange(cucc::checks::Site *site, char *address, size_t bytes);
/// Reports an access that is misaligned, or that leaves the variable at `start` that its address
/// was derived from.
char *__cucc_check_stray(cucc::checks::Site *site, char *address, size_t bytes,
                         const cucc::checks::Variable *variable, char *start);

/// Gives a static shared variable its address in this block.
char *__cucc_check_place_shared(const cucc::checks::Variable *variable);
/// Registers a newly allocated stack variable.
void __cucc_check_add_local(char *start, size_t bytes);
/// Returns the checked form of one of the program's device functions.
void *__cucc_check_callee(cucc::checks::Site *site, void *function);

/// Called before a fence, or before a call to the runtime that may wait, allocate or fail. `mask`
/// is the lane mask if the call is a collective.
void __cucc_check_arrive(cucc::checks::Site *site, uint32_t mask);
/// Like __cucc_shuffle, but also passes the value's origin between lanes.
cucc::checks::Shuffled __cucc_check_shuffle(uint32_t mask, uint32_t value, uint32_t lane,
                                            cucc::checks::Origin origin);

/// Called when an undefined value decides a branch, forms an address, or goes where it cannot be
/// tracked.
void __cucc_check_use(cucc::checks::Origin origin);
/// Called when an undefined value is stored. `mayBePadding` is set for a store into an aggregate at
/// a non-zero offset.
void __cucc_check_stored(cucc::checks::Origin origin, char *address, size_t bytes,
                         bool mayBePadding);
/// Called when an access with kSetsBits finds an undefined value. The bits in the mask `bits` are
/// now defined.
void __cucc_check_set_bits(cucc::checks::Origin origin, char *address, size_t bytes, uint64_t bits);
/// Called when an aggregate with undefined parts is copied.
void __cucc_check_copied(cucc::checks::Origin origin, char *address, size_t bytes,
                         uint32_t undefinedParts);
}
