// The pipeline from portable IR to scalar functions that run on fibers, in two phases.
#pragma once

#include "codegen/portable/Pipeline.h"

namespace cucc::codegen {

/// The passes that prepare a thread's code to run on a fiber. Shared variables are still distinct
/// globals afterwards.
Pipeline<DeviceUnit> fiberPasses();
/// The passes that bind the code to the runtime's structures and to the CPU.
Pipeline<DeviceUnit> bindingPasses();

/// Adds the unit's abi::Module, which holds `embedded`, and runs both phases.
llvm::Error compileForFibers(DeviceUnit &unit, const EmbeddedIr &embedded);

/// The passes of all portable and fiber phases, in order.
llvm::SmallVector<Pass<DeviceUnit>, 0> scalarPasses();

} // namespace cucc::codegen
