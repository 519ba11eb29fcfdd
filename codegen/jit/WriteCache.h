#pragma once

#include <llvm/ADT/StringRef.h>

namespace cucc::codegen {

/// Makes `entry` appear at `path` at once, and evicts old entries from that folder. It fails
/// silently. It makes no folder, so a cache that was deleted after the program's end stays deleted.
void writeCache(llvm::StringRef path, llvm::StringRef entry);

} // namespace cucc::codegen
