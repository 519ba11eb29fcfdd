#include "runtime-cpu/simd/LoadedImage.h"

#include "runtime-cpu/support/Error.h"
#include "runtime-cpu/support/Symbols.h"

#include <cstring>
#include <fcntl.h>
#include <stdexcept>
#include <unistd.h>
#include <vector>

namespace cucc::runtime {

static uintptr_t resolve(const std::string &name, std::span<const abi::Symbol> symbols) {
  if (name == jit::kThreadVariable)
    return uintptr_t(&__cucc_thread) - uintptr_t(__builtin_thread_pointer());
  for (const abi::Symbol &symbol : symbols)
    if (name == symbol.name)
      return uintptr_t(symbol.address);
  if (const void *address = findExport(name.c_str()))
    return uintptr_t(address);
  throw std::runtime_error("its code needs " + name + ", which nothing defines");
}

static void checkImage(bool wellFormed) {
  if (!wellFormed)
    throw std::runtime_error("its compiled code is malformed");
}

static void take(std::string_view &image, void *to, size_t bytes) {
  checkImage(image.copy(static_cast<char *>(to), bytes) == bytes);
  image.remove_prefix(bytes);
}

LoadedImage::LoadedImage(std::string_view image, std::span<const abi::Symbol> symbols) {
  take(image, &header, sizeof header);
  checkImage(header.entryOffset < header.codeBytes && header.pointerCount <= image.size() &&
             std::max(header.codeBytes, header.dataOffset) <= header.mappedBytes &&
             header.importTableOffset + header.importCount * sizeof(void *) <= header.codeBytes);
  pages = Mapping(header.mappedBytes);
  take(image, pages.begin(), header.codeBytes);
  std::vector<jit::Pointer> pointers(header.pointerCount);
  take(image, pointers.data(), pointers.size() * sizeof(jit::Pointer));

  const std::span imports(reinterpret_cast<uintptr_t *>(pages.begin() + header.importTableOffset),
                          header.importCount);
  for (uintptr_t &address : imports) {
    const size_t length = image.find('\0');
    checkImage(length != std::string_view::npos);
    address = resolve(std::string(image.substr(0, length)), symbols);
    image.remove_prefix(length + 1);
  }
  for (const auto [offset, import] : pointers) {
    uintptr_t word;
    checkImage(offset + sizeof word <= header.codeBytes &&
               (import < imports.size() || import == jit::Pointer::kImage));
    memcpy(&word, pages.begin() + offset, sizeof word);
    word += import < imports.size() ? imports[import] : uintptr_t(pages.begin());
    memcpy(pages.begin() + offset, &word, sizeof word);
  }
  if (mprotect(pages.begin(), header.dataOffset, PROT_READ | PROT_EXEC) != 0)
    throw std::runtime_error("this process may not make code executable");
  __builtin___clear_cache(pages.begin(), pages.begin() + header.dataOffset);
}

void LoadedImage::nameForPerf(const char *name) const {
  // perf sets the first for the programs that it starts.
  if (!getenv("PERF_BUILDID_DIR") && !getenv("CUCC_PERF_MAP"))
    return;
  const int map = open(format("/tmp/perf-%d.map", getpid()).c_str(),
                       O_WRONLY | O_CREAT | O_APPEND | O_NOFOLLOW | O_CLOEXEC, 0600);
  if (map < 0)
    return;
  dprintf(map, "%zx %x %s [SIMD]\n", uintptr_t(pages.begin()), header.codeBytes,
          demangle(name).c_str());
  close(map);
}

} // namespace cucc::runtime
