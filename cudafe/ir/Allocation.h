#pragma once

#include <clang/CodeGen/ModuleBuilder.h>

namespace cucc::cudafe {

/// Defines the device's `operator new` and `operator delete`, in the forms that the unit uses and
/// has not replaced. As with nvcc, each uses the heap directly and never calls another form.
void defineAllocationFunctions(clang::CodeGenerator &generator, bool relocatable);

} // namespace cucc::cudafe
