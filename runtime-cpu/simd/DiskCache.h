// The JIT's cache. It holds code that will be run, so only files that no other user can have
// written are read. Every failure is a miss.
#pragma once

#include <string>

namespace cucc::runtime {

/// Empty if there is no intact entry.
std::string readCache(const std::string &key);
void writeCache(const std::string &key, const std::string &value);

} // namespace cucc::runtime
