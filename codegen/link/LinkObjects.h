// Lets cuLink and -dlink take the objects and archives that cucc builds with relocatable device
// code.
//
// A module's image is text, so an object's unoptimised IR travels in it as a PTX comment. It is
// linked with the IR of the PTX before either is optimised.
#pragma once

#include <llvm/IR/Module.h>
#include <llvm/Support/Error.h>

namespace cucc::codegen {

inline constexpr llvm::StringLiteral kPtxSection = ".rodata.cucc.ptx";

/// Checks `ptx`, which may end with a NUL, and returns an object that only holds it.
llvm::Expected<std::string> storePtxInObject(llvm::StringRef ptx);

/// Returns the relocatable device code of an object or an archive: its PTX, and its IR as comments.
llvm::Expected<std::string> deviceCodeAsText(llvm::StringRef file);
/// The same, but an object without any is an error.
llvm::Expected<std::string> objectsAsText(llvm::StringRef file);

bool hasObjects(llvm::StringRef text);

/// Makes the result of ptx::translateModule ready for makePortable.
void promoteRegisters(llvm::Module &module);
/// Translates the PTX of `text` into a module that is ready for makePortable.
llvm::Expected<std::unique_ptr<llvm::Module>> readPtx(llvm::StringRef text,
                                                      llvm::LLVMContext &context);

/// Links the objects encoded in `text` into `module`, which is relocatable portable IR. From
/// archive members, only the needed symbols are linked.
llvm::Error linkObjects(llvm::Module &module, llvm::StringRef text);

/// Prepares `module`, which is relocatable portable IR from PTX, for the host's linker to link with
/// the objects encoded in `text`. Its functions take the types that those objects give them.
llvm::Error matchObjects(llvm::Module &module, llvm::StringRef text);

/// Checks that all of `text` links, and returns it as a module's image.
llvm::Expected<std::string> linkAsImage(llvm::StringRef text);

} // namespace cucc::codegen
