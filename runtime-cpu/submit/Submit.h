// Gives work to a stream. It goes into the stream's queue, or into the graph that the stream is
// being captured in, or, if a kernel submits it, among that kernel's children.
#pragma once

#include "driver_types.h"
#include "runtime-cpu/module/Launch.h"

namespace cucc::runtime {

/// Whether the call that submits a transfer has "Async" in its name. No kind always waits.
enum class Call { Synchronous, Asynchronous, AsynchronousNeverCaptured };

void submit(cudaStream_t handle, const Launch &launch, const Arguments &arguments);
/// A launch with attributes. `arguments` and `extra` are those of class Arguments.
void submit(const cudaLaunchConfig_t &config, const void *kernel, void **arguments, void **extra);
void submit(cudaStream_t handle, const cudaMemcpy3DParms &description, Call call);
void submit(cudaStream_t handle, const cudaMemsetParams &description, Call call);
void submit(cudaStream_t handle, const cudaHostNodeParams &function);
void submitRecord(cudaStream_t handle, cudaEvent_t eventHandle, unsigned flags);
void submitWait(cudaStream_t handle, cudaEvent_t eventHandle, unsigned flags);

} // namespace cucc::runtime
