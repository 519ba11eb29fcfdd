// The steps that cucc does itself, without another program.
#pragma once

#include "compiler/Plan.h"
#include "cudafe/Compile.h"

namespace cucc::driver {

/// The Make dependency rule that -M and related options request.
struct MakeRule {
  std::string file, target;
  bool systemHeaders, phonyTargets;
};

std::string escapeForMake(llvm::StringRef path);

/// Runs the front end, then writes `rule` and reports on the kernels. The step has no command.
Step makeCudaStep(const cudafe::Job &job, const std::optional<MakeRule> &rule, bool report);

/// Finds the files that --keep has left for `stem`.
Strings findKeptFiles(const std::string &stem);

/// How a copy step writes its output. An image, the contents of a .cubin or .fatbin file, is PTX
/// followed by a NUL, so that it can also be loaded from memory.
enum class CopyAs : uint8_t { Text, Image };
Step makeCopyStep(const std::string &input, const std::string &output, CopyAs as);

} // namespace cucc::driver
