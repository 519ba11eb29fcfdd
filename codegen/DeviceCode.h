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
  std::string remark;               ///< How it vectorises, or why it does not.
  std::vector<std::string> repairs; ///< What was done about races that it seems to have.
};

struct DeviceCode {
  std::string bitcode;                 ///< Optimised fiber kernels and the registration record.
  std::vector<std::string> unitLocals; ///< Symbols that only this unit's host side may use.
  std::vector<KernelReport> kernels;
};

/// Consumes `module`, Clang's unoptimised IR for NVPTX. An error's text is a whole diagnostic.
llvm::Expected<DeviceCode> compileDeviceCode(llvm::Module &module, const DeviceOptions &options);

/// Adds `code` to the optimised `host` module, which then needs only machine code generation.
llvm::Error linkDeviceCode(llvm::Module &host, const DeviceCode &code);

} // namespace cucc::codegen
