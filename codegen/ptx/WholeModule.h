#pragma once

#include "cucc/abi/jit.h"

#include <llvm/IR/Module.h>
#include <llvm/Support/Error.h>

namespace cucc::ptx {

/// Translates PTX to IR of the kind that Clang makes for NVPTX. Each .version directive starts a
/// unit, and the units are linked. An error's text gives the line, counted from the last form feed.
llvm::Expected<std::unique_ptr<llvm::Module>> translateModule(llvm::StringRef text,
                                                              llvm::LLVMContext &context);

/// Returns where the translated text has the body of `function`, if it has one.
std::optional<jit::TextRange> bodyOf(const llvm::Function &function);

/// Links `unit` into `all`. `flags` is a set of llvm::Linker::Flags. Linker errors are returned,
/// whereas LLVM's default handler would end the process.
llvm::Error link(llvm::Module &all, std::unique_ptr<llvm::Module> unit, unsigned flags = 0);

} // namespace cucc::ptx
