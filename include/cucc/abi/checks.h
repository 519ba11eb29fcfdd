// The contract between checked code and the runtime. That code is made when the program runs, so
// nothing here is a stable format. Uses nothing of LLVM's.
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
  kAtomic = 8,        ///< Or a read that is meant to meet other threads' writes, as in a wait.
  kReleases = 16,     ///< Orders the thread's earlier accesses before it.
  kAggregate = 32,    ///< A copy of bytes, which may include padding and unused fields.
  kIgnoresValue = 64, ///< Reads only to replace what it reads, or a bit-field in it.
  kBlockBarrier = 128,
  kSyncThreads = 256, ///< A barrier that all threads must reach at the same place.
  kCollective = 512,
  kFence = 1024,
  kInVariable = 2048, ///< Its bounds have been checked.
  kSetsBits = 4096, ///< An atomic `and` or `or`, which gives some bits a value whatever they held.
};

/// An operation that is checked.
struct Site {
  const Frame *frame;
  uint32_t flags, alignment;
  // These are the runtime's.
  uint64_t id;
  void *cache;
};

enum class Space : uint64_t { Global, Shared, Local, Constant };

struct Variable {
  const char *name;    ///< Mangled, and unique if it is shared. Empty if it has none.
  const void *address; ///< For those of Unit::constants.
  uint64_t bytes;
  Space space;
};

/// The entry of an image: one kernel or function, with all that it calls in its own file.
struct Unit {
  void *entry; ///< As abi::Kernel::entry, or else the function.
  Site *sites;
  uint64_t siteCount;
  /// The object's literals, virtual tables and so on, which are not registered as variables.
  const Variable *constants;
  uint64_t constantCount;
};

/// Stands for the read that gave a value which was never written. 0 for a proper value.
using Origin = uint32_t;

constexpr unsigned kParts = 32;

struct Permit {
  char *address; ///< The one to use, which is a harmless one after an error.
  Origin origin;
  /// Which of kParts parts are wholly undefined. A part is as few bytes as will cover the access.
  uint32_t undefinedParts;
};

struct Shuffled {
  uint32_t value;
  Origin origin;
};

} // namespace cucc::checks

extern "C" {

// One of these comes before each access whose address is not known to be good. An exchange is a
// volatile or atomic one. Those with a number are for so many bytes, aligned to as many.
#define CUCC_SIZED_CHECKS(each) each(4) each(8) each(16)
#define CUCC_DECLARE(bytes)                                                                        \
  cucc::checks::Permit __cucc_check_read##bytes(cucc::checks::Site *site, char *address);          \
  cucc::checks::Permit __cucc_check_write##bytes(cucc::checks::Site *site, char *address);
CUCC_SIZED_CHECKS(CUCC_DECLARE)
#undef CUCC_DECLARE
cucc::checks::Permit __cucc_check_read(cucc::checks::Site *site, char *address, size_t bytes);
cucc::checks::Permit __cucc_check_write(cucc::checks::Site *site, char *address, size_t bytes);
cucc::checks::Permit __cucc_check_exchange(cucc::checks::Site *site, char *address, size_t bytes);
/// The access is misaligned, or leaves the variable at `start` that its address was derived from.
char *__cucc_check_stray(cucc::checks::Site *site, char *address, size_t bytes,
                         const cucc::checks::Variable *variable, char *start);

/// Gives a static shared variable its address in this block.
char *__cucc_check_place_shared(const cucc::checks::Variable *variable);
/// Says that a variable on the stack has come into being.
void __cucc_check_add_local(char *start, size_t bytes);
/// The checked form of a function of the program.
void *__cucc_check_callee(cucc::checks::Site *site, void *function);

/// Comes before a fence, or a call to the runtime that may wait, allocate or fail. `mask` is a
/// collective's.
void __cucc_check_arrive(cucc::checks::Site *site, uint32_t mask);
/// As __cucc_shuffle, with the value's origin.
cucc::checks::Shuffled __cucc_check_shuffle(uint32_t mask, uint32_t value, uint32_t lane,
                                            cucc::checks::Origin origin);

/// An undefined value decides a branch, makes an address, or goes where it cannot be followed.
void __cucc_check_use(cucc::checks::Origin origin);
/// An undefined value has been stored. `mayBePadding` is for the later parts of an aggregate.
void __cucc_check_stored(cucc::checks::Origin origin, char *address, size_t bytes,
                         bool mayBePadding);
/// An access with kSetsBits has found an undefined value, and has given `bits` of it a value.
void __cucc_check_set_bits(cucc::checks::Origin origin, char *address, size_t bytes, uint64_t bits);
/// An aggregate with undefined parts has been copied.
void __cucc_check_copied(cucc::checks::Origin origin, char *address, size_t bytes,
                         uint32_t undefinedParts);
}
