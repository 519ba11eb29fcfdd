#include "runtime-cpu/core/PtxModule.h"

#include "runtime-cpu/simd/Jit.h"

#include <cstdlib>

namespace cucc::runtime {

constexpr int kNewestMajorVersion = 9;

void requirePtx(std::string_view text) {
  // An ELF file or a fat binary, which hold a GPU's machine code.
  require(!text.starts_with("\177ELF") && !text.starts_with("\x50\xed\x55\xba"),
          cudaErrorNoKernelImageForDevice);
  constexpr std::string_view kDirective = ".version";
  const size_t start = text.find(kDirective);
  require(start != std::string_view::npos, cudaErrorInvalidKernelImage);
  const std::string version(text.substr(start + kDirective.size(), 16));
  require(strtol(version.c_str(), nullptr, 10) <= kNewestMajorVersion,
          cudaErrorUnsupportedPtxVersion);
}

std::string compilePtxImage(std::string_view text, std::string &log) {
  requirePtx(text);
  auto [succeeded, data] = compilePtx(text);
  if (succeeded)
    return data;
  log = data;
  refuse(cudaErrorInvalidPtx);
}

PtxModule::PtxModule(std::string_view image) : loaded(image, {}) {
  __cucc_register_module(&code(), nullptr, 0);
}

PtxModule::~PtxModule() { __cucc_unregister_module(&code()); }

} // namespace cucc::runtime
