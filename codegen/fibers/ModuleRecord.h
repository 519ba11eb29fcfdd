#pragma once

#include "codegen/DeviceCode.h"

namespace cucc::codegen {

/// Where a relocatable object has its abi::Checkable and that bitcode, which cuLink reads.
inline constexpr llvm::StringLiteral kLinkableRecordSection = ".data.rel.ro.cucc.ir",
                                     kLinkableBitcodeSection = ".rodata.cucc.ir";

/// Gives each kernel of a portable module the entry that the runtime calls, and defines the
/// unit's abi::Module around `portableBitcode`, which is empty if there is nothing to vectorise.
void addModuleRecord(llvm::Module &module, llvm::StringRef portableBitcode,
                     llvm::StringRef unoptimisedBitcode, const DeviceOptions &options);

/// The bytes of one thread's arrays in `function`.
unsigned localBytes(const llvm::Function &function);

} // namespace cucc::codegen
