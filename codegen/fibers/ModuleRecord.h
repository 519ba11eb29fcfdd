#pragma once

#include "codegen/portable/Pipeline.h"

namespace cucc::codegen {

/// The variable that holds the unit's abi::Module.
inline constexpr llvm::StringLiteral kModuleRecordName = "__cucc_module";

/// Where a relocatable object has its abi::Checkable and that bitcode, which cuLink reads.
inline constexpr llvm::StringLiteral kLinkableRecordSection = ".data.rel.ro.cucc.ir",
                                     kLinkableBitcodeSection = ".rodata.cucc.ir";

/// Gives each kernel of a portable module the entry that the runtime calls, and defines the
/// unit's abi::Module.
void addModuleRecord(DeviceUnit &unit, const EmbeddedIr &embedded);

/// Reads back, lazily, the unoptimised IR that `record` describes.
llvm::Expected<std::unique_ptr<llvm::Module>> readUnoptimised(const abi::Checkable &record,
                                                              llvm::StringRef compressed,
                                                              llvm::LLVMContext &context);
/// The options with which that IR was then optimised.
DeviceOptions optionsOf(const abi::Checkable &record);

/// The bytes of one thread's arrays in `function`.
unsigned localBytes(const llvm::Function &function);

} // namespace cucc::codegen
