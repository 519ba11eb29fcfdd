// GCC's coverage formats, from version 12 on.
#pragma once

#include "codegen/CountArcs.h"

#include <llvm/Support/VersionTuple.h>

namespace cucc::codegen {

constexpr unsigned kOldestGcov = 12;

struct GcovUnit {
  llvm::VersionTuple gcc;
  std::string directory; ///< The base of relative file names.
  std::string dataFile;  ///< The .gcda file, as an absolute path.
  std::vector<CountedModule> modules;
};

/// Registers the unit's counters, which `module` holds, with libgcov. Returns the contents of the
/// .gcno file.
std::string registerWithGcov(llvm::Module &module, const GcovUnit &unit);

} // namespace cucc::codegen
