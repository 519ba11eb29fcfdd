// Maps an image that the JIT made, without the JIT or LLVM.
#pragma once

#include "cucc/abi/jit.h"
#include "runtime-cpu/support/Mapping.h"

#include <span>
#include <string>
#include <vector>

namespace cucc::runtime {

class LoadedImage {
public:
  // The constructors and bind() throw std::runtime_error, with the reason, if the image cannot be
  // used.
  LoadedImage(std::string_view image, std::span<const abi::Symbol> symbols);
  /// Loads the image without binding its imports. Its data can be read, but its code cannot run
  /// until bind() is called.
  explicit LoadedImage(std::string_view image);
  void bind(std::span<const abi::Symbol> symbols);

  char *entry() const { return pages.begin() + header.entryOffset; }
  /// If the program runs under perf, tells it that this code is the kernel `name`.
  void nameForPerf(const char *name) const;

  jit::ImageHeader header;

private:
  void addToWord(uint32_t offset, uintptr_t address);

  Mapping pages;
  /// Only bind() needs the import names and relocations.
  std::vector<std::string> importNames;
  std::vector<jit::Relocation> importRelocations;
};

} // namespace cucc::runtime
