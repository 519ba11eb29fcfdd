// Turns the device side of a translation unit into code that links with its host side.
#pragma once

#include "codegen/ir/PortableIr.h"
#include "codegen/portable/DeviceOptions.h"

#include <llvm/Support/Error.h>

#include <string>
#include <vector>

namespace cucc::codegen {

struct KernelReport {
  std::string name; ///< Mangled.
  unsigned staticSharedBytes = 0, localBytes = 0;
  bool vectorised = false;
  std::string remark;               ///< How the kernel was vectorised, or why it was not.
  std::vector<std::string> repairs; ///< The repairs made for suspected data races.
};

struct DeviceCode {
  std::string bitcode;                 ///< Optimised fiber kernels and the registration record.
  std::vector<std::string> unitLocals; ///< Symbols that only this unit's host side may use.
  std::vector<KernelReport> kernels;
};

/// Compiles and consumes `module`, which is Clang's unoptimised IR for NVPTX. The text of an error
/// is a complete diagnostic, ready to print. `link` is passed on to makePortable.
llvm::Expected<DeviceCode> compileDeviceCode(llvm::Module &module, const DeviceOptions &options,
                                             llvm::function_ref<llvm::Error()> link = nullptr);

/// Adds `code` to the optimised `host` module, which then needs only machine code generation.
llvm::Error linkDeviceCode(llvm::Module &host, const DeviceCode &code);

} // namespace cucc::codegen
