// Maps an image that the JIT made, without the JIT or LLVM.
#pragma once

#include "codegen/jit/Interface.h"
#include "runtime-cpu/support/Mapping.h"

#include <span>
#include <string_view>

namespace cucc::runtime {

class LoadedImage {
public:
  /// Throws std::runtime_error, with the reason, if the image cannot be used.
  LoadedImage(std::string_view image, std::span<const abi::Symbol> symbols);

  char *entry() const { return pages.begin() + header.entryOffset; }
  /// If the program runs under perf, tells it that this code is the kernel `name`.
  void nameForPerf(const char *name) const;

  jit::ImageHeader header;

private:
  Mapping pages;
};

} // namespace cucc::runtime
