// Decides which launches run with checks, and gets their code.
#pragma once

#include "cucc/abi/checks.h"

namespace cucc::runtime {
class Context;
struct Launch;
} // namespace cucc::runtime

namespace cucc::runtime::sanitizer {

using Entry = void (*)(const void *parameters);

/// Null if the launch is to run as usual. It is checked if cucc-sanitizer asks for that, or if one
/// of its arguments leads to host memory that a GPU could not reach.
Entry checkedEntryFor(Context &context, const Launch &launch, const void *parameters);

const checks::Site *siteNumbered(uint32_t id);

} // namespace cucc::runtime::sanitizer
