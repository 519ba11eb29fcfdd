// Turns the device side of a translation unit into code that links with its host side.
#pragma once

#include "cucc/abi/device.h"

#include <llvm/IR/Module.h>
#include <llvm/Support/Error.h>

#include <optional>
#include <string>
#include <vector>

namespace cucc::codegen {

/// Goes before the name of every device function and variable, to keep it apart from the host's.
inline constexpr llvm::StringLiteral kDeviceSymbolPrefix = "__cucc_device.";
/// The unit's abi::Module.
inline constexpr llvm::StringLiteral kModuleRecordName = "__cucc_module";
/// The `annotate` attribute that marks a __managed__ variable.
inline constexpr llvm::StringLiteral kManagedAnnotation = "cucc.managed";

struct DeviceOptions {
  unsigned architecture = abi::kDefaultCapability * 10;
  bool debug = false; ///< -G
  bool relocatable = false;
  bool contractMultiplyAdd = true;
  bool flushDenormals = false;
  bool fastMath = false; ///< The quick, approximate forms of math functions.
  /// The block shape to try the SIMD engine with, for KernelReport; none skips that work.
  std::optional<abi::Dim3> reportBlockSize;
  /// If not empty, the portable IR and the SIMD code are written to files that start with this.
  std::string keepStem;
};

struct KernelReport {
  std::string name; ///< Mangled.
  unsigned staticSharedBytes = 0, localBytes = 0;
  bool vectorised = false;
  std::string remark;               ///< How it vectorises, or why it does not.
  std::vector<std::string> repairs; ///< What was done about races that it seems to have.
};

struct DeviceCode {
  std::string bitcode;                 ///< Optimised fiber kernels and the registration record.
  std::vector<std::string> unitLocals; ///< Symbols that only this unit's host side may use.
  std::vector<KernelReport> kernels;
};

/// Consumes `module`, Clang's unoptimised IR for NVPTX. An error's text is a whole diagnostic.
/// `link` may add other units to it, once it is portable and before it is optimised.
llvm::Expected<DeviceCode> compileDeviceCode(llvm::Module &module, const DeviceOptions &options,
                                             llvm::function_ref<llvm::Error()> link = nullptr);

/// Adds `code` to the optimised `host` module, which then needs only machine code generation.
llvm::Error linkDeviceCode(llvm::Module &host, const DeviceCode &code);

} // namespace cucc::codegen
