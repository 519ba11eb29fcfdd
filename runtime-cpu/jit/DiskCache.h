// The JIT's cache. It holds code that will be run, so only files that no other user can have
// written are read. Every failure is a miss, and an empty `directory` stands for no cache.
#pragma once

#include <string>

namespace cucc::runtime {

/// Empty if there is no intact entry.
std::string readCache(const std::string &directory, const std::string &key);

/// Makes the folder for an entry, and returns the absolute path of `directory`.
std::string prepareCache(const std::string &directory, const std::string &key);
/// Makes no folder, so a cache that was deleted after the program's end stays deleted.
void writeCache(const std::string &directory, const std::string &key, const std::string &value);

} // namespace cucc::runtime
