// Lets cuLink take the objects and archives that cucc builds with relocatable device code.
//
// A module's image is text, so an object's unoptimised IR travels in it as a PTX comment. It is
// linked with the IR of the PTX before either is optimised.
#pragma once

#include <llvm/IR/Module.h>
#include <llvm/Support/Error.h>

namespace cucc::codegen {

/// Encodes the device code of an object or an archive as PTX comments. An object without
/// relocatable device code is an error.
llvm::Expected<std::string> objectsAsText(llvm::StringRef file);

bool hasObjects(llvm::StringRef text);

/// Links the objects encoded in `text` into `module`, which is relocatable portable IR. From
/// archive members, only the needed symbols are linked.
llvm::Error linkObjects(llvm::Module &module, llvm::StringRef text);

} // namespace cucc::codegen
