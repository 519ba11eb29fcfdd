#include "runtime-cpu/jit/LoadedImage.h"

#include "runtime-cpu/support/Error.h"
#include "runtime-cpu/support/Symbols.h"

#include <cstring>
#include <fcntl.h>
#include <stdexcept>
#include <unistd.h>
#include <unordered_map>

namespace cucc::runtime {

static uintptr_t resolveInRuntime(const std::string &name) {
  if (name == jit::kThreadVariable)
    return uintptr_t(&__cucc_thread) - uintptr_t(__builtin_thread_pointer());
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

LoadedImage::LoadedImage(std::string_view image, std::span<const abi::Symbol> symbols)
    : LoadedImage(image) {
  bind(symbols);
}

LoadedImage::LoadedImage(std::string_view image) {
  take(image, &header, sizeof header);
  checkImage(header.entryOffset < header.codeBytes && header.relocationCount <= image.size() &&
             std::max(header.codeBytes, header.dataOffset) <= header.mappedBytes &&
             header.importTableOffset + header.importCount * sizeof(void *) <= header.codeBytes);
  pages = Mapping(header.mappedBytes);
  take(image, pages.begin(), header.codeBytes);
  std::vector<jit::Relocation> relocations(header.relocationCount);
  take(image, relocations.data(), relocations.size() * sizeof(jit::Relocation));

  while (importNames.size() < header.importCount) {
    const size_t length = image.find('\0');
    checkImage(length != std::string_view::npos);
    importNames.emplace_back(image.substr(0, length));
    image.remove_prefix(length + 1);
  }
  for (const jit::Relocation &relocation : relocations) {
    checkImage(
        relocation.offset + sizeof(uintptr_t) <= header.codeBytes &&
        (relocation.import < header.importCount || relocation.import == jit::Relocation::kImage));
    if (relocation.import == jit::Relocation::kImage)
      addToWord(relocation.offset, uintptr_t(pages.begin()));
    else
      importRelocations.push_back(relocation);
  }
}

void LoadedImage::addToWord(uint32_t offset, uintptr_t address) {
  uintptr_t word;
  memcpy(&word, pages.begin() + offset, sizeof word);
  word += address;
  memcpy(pages.begin() + offset, &word, sizeof word);
}

void LoadedImage::bind(std::span<const abi::Symbol> symbols) {
  auto *imports = reinterpret_cast<uintptr_t *>(pages.begin() + header.importTableOffset);
  const std::vector<std::string> names = std::move(importNames);
  std::unordered_map<std::string_view, uintptr_t *> unbound;
  for (size_t index = 0; index < names.size(); ++index)
    unbound[names[index]] = &imports[index];
  for (const abi::Symbol &symbol : symbols)
    if (const auto slot = unbound.extract(symbol.name))
      *slot.mapped() = uintptr_t(symbol.address);
  for (const auto &[name, slot] : unbound)
    *slot = resolveInRuntime(std::string(name));
  for (const auto [offset, import] : std::exchange(importRelocations, {}))
    addToWord(offset, imports[import]);
  if (mprotect(pages.begin(), header.dataOffset, PROT_READ | PROT_EXEC) != 0)
    throw std::runtime_error("this process may not make code executable");
  __builtin___clear_cache(pages.begin(), pages.begin() + header.dataOffset);
}

void LoadedImage::nameForPerf(const char *name) const {
  // perf sets PERF_BUILDID_DIR for the programs that it starts.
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
