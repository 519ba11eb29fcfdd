#pragma once

#include <llvm/ADT/StringRef.h>

namespace cucc::codegen {

/// Writes `entry` to `path` atomically, and evicts old entries from that folder. Failures are
/// ignored. No folder is created, so a cache that was deleted after the program ended stays
/// deleted.
void writeCache(llvm::StringRef path, llvm::StringRef entry);

} // namespace cucc::codegen
