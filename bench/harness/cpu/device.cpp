// The device layer for baselines that are ordinary host code.
#include "device.h"

#include <cstdlib>
#include <cstring>

namespace bench::device {

void open(const char *, const char *) {}
void *allocate(size_t bytes) { return std::malloc(bytes); }
void release(void *memory) { std::free(memory); }
void upload(void *memory, const void *host, size_t bytes) { std::memcpy(memory, host, bytes); }
void download(void *host, void *memory, size_t bytes) { std::memcpy(host, memory, bytes); }
void fill(void *memory, unsigned char byte, size_t bytes) { std::memset(memory, byte, bytes); }
void synchronize() {}

} // namespace bench::device
