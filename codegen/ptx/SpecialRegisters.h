#pragma once

#include "codegen/ptx/Types.h"

namespace cucc::ptx {

/// A predefined register. Unless it is a constant, the device library has a function for it, such
/// as laneid for %laneid and tid_x for %tid.x.
struct SpecialRegister {
  DataType type;
  bool isVector = false; ///< A vector has four elements, of which the last is zero.
  std::optional<uint32_t> constant = std::nullopt;
};

/// Returns null if `name` is no special register.
const SpecialRegister *findSpecialRegister(llvm::StringRef name);

} // namespace cucc::ptx
