// Finds symbols in the loaded libraries without dlsym. dlsym takes the dynamic loader's lock, which
// the program holds while a library's constructor or destructor waits for a kernel.
#pragma once

#include <link.h>

namespace cucc::runtime {

/// Returns the loaded object that holds `address`, or null for code that the JIT made. Use this
/// instead of dladdr.
const link_map *objectHolding(const void *address);
bool isInRuntime(const void *address);

/// Looks up `name` in the runtime and the libraries that it is linked with. Returns null if none of
/// them exports it.
void *findExport(const char *name);

/// Whether the program or any of its libraries exports `name`.
bool isExportedInProcess(const char *name);

} // namespace cucc::runtime
