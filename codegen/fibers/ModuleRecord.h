#pragma once

#include "codegen/portable/Pipeline.h"

namespace cucc::codegen {

/// The variable that holds the unit's abi::Module.
inline constexpr llvm::StringLiteral kModuleRecordName = "__cucc_module";

/// The sections in which a relocatable object stores its abi::Checkable and its unoptimised
/// bitcode, for cuLink to read.
inline constexpr llvm::StringLiteral kLinkableRecordSection = ".data.rel.ro.cucc.ir",
                                     kLinkableBitcodeSection = ".rodata.cucc.ir";

/// Gives each kernel of a portable module the entry that the runtime calls, and defines the
/// unit's abi::Module.
void addModuleRecord(DeviceUnit &unit, const EmbeddedIr &embedded);

/// Reads back, lazily, the unoptimised IR that `record` describes.
llvm::Expected<std::unique_ptr<llvm::Module>> readUnoptimised(const abi::Checkable &record,
                                                              llvm::StringRef compressed,
                                                              llvm::LLVMContext &context);
/// Returns the options with which the IR in `record` was originally optimised.
DeviceOptions optionsOf(const abi::Checkable &record);

/// Returns the total size of the stack variables of `function`, for one thread.
unsigned localBytes(llvm::Function &function);

} // namespace cucc::codegen
