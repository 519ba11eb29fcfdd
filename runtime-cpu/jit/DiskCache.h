// Reads the cache of the JIT's answers. It holds code that will be run, so only files that no other
// user can have written are read. Every failure is a miss.
#pragma once

#include <string>

namespace cucc::runtime {

/// Returns the answer that is cached under `key`, or an empty string.
std::string readCache(const std::string &key);

/// Makes the folder for the entry of `key`, and returns the absolute path to which the JIT is to
/// write it. The path is empty if there is no cache.
std::string prepareCacheFile(const std::string &key);

/// A tally is a number that is kept beside the entry of `key`, and to which processes add.
uint64_t readTally(const std::string &key);
void addToTally(const std::string &key, uint64_t amount);

} // namespace cucc::runtime
