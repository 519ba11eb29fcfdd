#pragma once

#include "cudafe/support/Job.h"

#include <clang/CodeGen/ModuleBuilder.h>

namespace cucc::cudafe {

/// Makes the code of `side` fail an assertion where it does what only the other side can. Reports
/// the uses of host variables that nvcc refuses.
void failWrongSideUses(clang::CodeGenerator &generator, Side side, const Job &job);

} // namespace cucc::cudafe
