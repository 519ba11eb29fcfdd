#pragma once

#include <llvm/Support/Error.h>

namespace cucc::jit {

/// Links the ELF object of a SIMD kernel into an image, as Interface.h describes it.
llvm::Expected<std::string> linkImage(llvm::StringRef object, llvm::StringRef entryName,
                                      uint64_t scratchBytes);

} // namespace cucc::jit
