// The steps that turn one side's CUDA into C++. Translate.cpp runs them, and each has its own file.
#pragma once

#include "cudafe/source/DeviceProgram.h"

namespace cucc::cudafe::source {

/// Lists the text's function bodies and declarations, by which the two sides are matched.
void outline(Editor &editor);

/// Rewrites launches and lambda traits, which may appear in the code of either side.
void rewriteLaunches(Editor &editor, const UserCode &code);

/// Rewrites in ISO C++ what only nvcc's dialect allows.
void standardise(Editor &editor, const UserCode &code);

/// Registers the variables of the device with the runtime.
void registerVariables(Editor &editor, const UserCode &code);

/// Makes device code use the running context's copy of each variable.
void locateVariables(Editor &editor, const DeviceProgram &program);

/// Gives kernels, device functions and device variables the linkage that nvcc does.
void restrictLinkage(Editor &editor, const UserCode &code);

/// Refuses what C++ cannot express, and redirects calls to the device's own C library.
void rewriteLibraryUse(Editor &editor, const DeviceProgram &program);

/// Gives divisions, shifts and conversions a GPU's result where C++ leaves them undefined.
void guardArithmetic(Editor &editor, const DeviceProgram &program);

/// Makes calls evaluate arguments with side effects from first to last, as on a GPU.
void orderArguments(Editor &editor, const DeviceProgram &program);

/// Keeps warps in lock-step around volatile accesses, and inserts a yield in loops that may wait.
void insertConvergence(Editor &editor, DeviceProgram &program);

/// Moves __shared__ variables into the block's storage.
void rewriteSharedVariables(Editor &editor, const DeviceProgram &program);

/// Begins each kernel with the statement that launches it.
void insertKernelPrologues(Editor &editor, const DeviceProgram &program);

/// Removes __restrict__ from the text of `function`.
void dropRestrict(Editor &editor, const clang::FunctionDecl &function);

/// Notes that the device must not share the host's copy of `function`'s body.
void requireOwnCopy(Editor &editor, const clang::FunctionDecl &function);

} // namespace cucc::cudafe::source
