#pragma once

#include "cucc/abi/jit.h"

#include <llvm/Support/Error.h>

namespace cucc::codegen {

/// Links an ELF object into an image, and completes its `header`.
llvm::Expected<std::string> linkImage(llvm::StringRef object, llvm::StringRef entryName,
                                      jit::ImageHeader header);

} // namespace cucc::codegen
