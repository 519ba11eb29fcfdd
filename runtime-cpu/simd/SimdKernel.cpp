#include "runtime-cpu/simd/SimdKernel.h"

#include "runtime-cpu/support/Settings.h"

#include <cstring>
#include <span>
#include <stdexcept>

namespace cucc::runtime {

static const void *resolve(const std::string &name, const abi::Module &module) {
  for (const abi::Symbol &symbol : std::span(module.symbols, module.symbolCount))
    if (name == symbol.name)
      return symbol.address;
  if (const void *address = findExport(name.c_str()))
    return address;
  throw std::runtime_error("its SIMD code needs " + name + ", which nothing defines");
}

static void checkImage(bool wellFormed) {
  if (!wellFormed)
    throw std::runtime_error("its SIMD code is malformed");
}

SimdKernel::SimdKernel(std::string_view image, const abi::Module &module) {
  jit::ImageHeader header;
  checkImage(image.copy(reinterpret_cast<char *>(&header), sizeof header) == sizeof header);
  image.remove_prefix(sizeof header);
  checkImage(header.codeBytes <= image.size() && header.entryOffset < header.codeBytes &&
             header.importTableOffset + header.importCount * sizeof(void *) <= header.codeBytes);
  code = Mapping(header.codeBytes);
  image.remove_prefix(image.copy(code.begin(), header.codeBytes));

  for (size_t i = 0; i < header.importCount; ++i) {
    const size_t length = image.find('\0');
    checkImage(length != std::string_view::npos);
    const void *address = resolve(std::string(image.substr(0, length)), module);
    memcpy(code.begin() + header.importTableOffset + i * sizeof address, &address, sizeof address);
    image.remove_prefix(length + 1);
  }
  if (mprotect(code.begin(), code.size(), PROT_READ | PROT_EXEC) != 0)
    throw std::runtime_error("this process may not make code executable");
  __builtin___clear_cache(code.begin(), code.end());
  entry = reinterpret_cast<jit::Entry>(code.begin() + header.entryOffset);
  scratchBytes = header.scratchBytes;
}

} // namespace cucc::runtime
