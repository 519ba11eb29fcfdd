// Lets cuLink take the objects and archives that cucc builds with relocatable device code.
//
// A module's image is text, so an object's unoptimised IR travels in it as a PTX comment. It is
// linked with the IR of the PTX before either is optimised.
#pragma once

#include <llvm/IR/Module.h>
#include <llvm/Support/Error.h>

namespace cucc::codegen {

/// The comments for an object or an archive. An object without such device code is an error.
llvm::Expected<std::string> objectsAsText(llvm::StringRef file);

bool hasObjects(llvm::StringRef text);

/// Adds the objects in `text` to relocatable portable IR, and of its archives what is needed.
llvm::Error linkObjects(llvm::Module &module, llvm::StringRef text);

} // namespace cucc::codegen
