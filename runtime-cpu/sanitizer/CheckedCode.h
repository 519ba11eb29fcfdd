// Decides which launches run with checks, and gets their code.
#pragma once

#include "cucc/abi/checks.h"
#include "runtime-cpu/device/Context.h"
#include "runtime-cpu/device/KernelInfo.h"

namespace cucc::runtime::sanitizer {

/// Returns the checked code for a launch, or null if it is to run as usual. A launch is checked if
/// cucc-sanitizer asks for that, if an argument is misaligned, or if it may use an argument that
/// points to host memory that a GPU could not reach.
KernelEntry checkedEntryFor(Context &context, const KernelInfo &function, const void *parameters);

const checks::Site *siteNumbered(uint32_t id);

} // namespace cucc::runtime::sanitizer
