// Finds symbols in the loaded libraries without dlsym. That takes the dynamic loader's lock, which
// the program holds while a library's constructor or destructor waits for a kernel.
#pragma once

#include <link.h>

namespace cucc::runtime {

/// The loaded object that holds `address`, or null for code that the JIT made. It replaces dladdr.
const link_map *objectHolding(const void *address);
bool isInRuntime(const void *address);

/// Looks in the runtime and the libraries that it is linked with. Null if none exports `name`.
void *findExport(const char *name);

/// Whether the program or any of its libraries exports `name`.
bool isExportedInProcess(const char *name);

} // namespace cucc::runtime
