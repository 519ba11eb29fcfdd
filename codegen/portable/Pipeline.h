// The pipeline from Clang's device IR to portable IR, in three phases.
#pragma once

#include "codegen/ir/Optimise.h"
#include "codegen/ir/Passes.h"
#include "codegen/portable/DeviceOptions.h"

#include <llvm/Support/Path.h>

namespace cucc::codegen {

/// The device code of a translation unit, as the portable and fiber passes work on it.
struct DeviceUnit {
  llvm::Module &module() const { return ir; }
  llvm::StringRef name() const { return llvm::sys::path::filename(ir.getSourceFileName()); }

  llvm::Module &ir;
  DeviceOptions options;
  bool isChecked = false; ///< The code is for the sanitizer.
  PromotionHook beforePromotion = nullptr;
};

/// The Pass::appliesTo predicate of passes that checked code skips.
inline bool isUnchecked(const DeviceUnit &unit) { return !unit.isChecked; }
inline bool isOptimised(const DeviceUnit &unit) { return !unit.options.debug; }

/// Removes NVPTX and defines what LLVM leaves undefined. Nothing is optimised yet.
Pipeline<DeviceUnit> loweringPasses();
/// Optimises, and then decides how arithmetic rounds.
Pipeline<DeviceUnit> optimisingPasses();
/// Marks how threads interact, checks the module, and lays out its memory.
Pipeline<DeviceUnit> finishingPasses();

/// The bitcode that an object holds beside its machine code.
struct EmbeddedIr {
  /// The IR just after lowering. The sanitizer needs the accesses that the optimiser would remove.
  std::string unoptimised;
  /// The IR after all three phases. It is empty if nothing in the unit can be vectorised.
  std::string portable;
};

/// Runs all three phases. `link` may add other units between the first two.
llvm::Expected<EmbeddedIr> makePortable(DeviceUnit &unit,
                                        llvm::function_ref<llvm::Error()> link = nullptr);

std::string toBitcode(const llvm::Module &module);

} // namespace cucc::codegen
