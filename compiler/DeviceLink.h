// The steps of a device link that the host's linker cannot do: those that take or make PTX.
#pragma once

#include "compiler/Plan.h"
#include "cudafe/support/Job.h"

namespace cucc::driver {

/// Returns the objects and archives among `objects`, and the archives that -l finds through -L or
/// LIBRARY_PATH.
Strings findDeviceInputs(const CommandLine &commandLine, const Strings &objects);

bool fileContains(const std::string &file, llvm::StringRef text);

/// Stores a file of PTX in an object. It is compiled when it is linked, because only the other
/// objects can tell which types its functions' bits stand for.
Step makeStorePtxStep(const std::string &input, const std::string &output);
/// Whether `file` may be such an object, or an archive of one.
bool mayHoldPtx(const std::string &file);
/// Compiles the PTX that is stored in `inputs`, into one object.
Step makeLinkPtxStep(cudafe::Job job, const Strings &inputs, const std::string &output);

/// Links the device code of `inputs` into an image that the driver API loads.
Step makeLinkImageStep(const Strings &inputs, const std::string &output);

} // namespace cucc::driver
