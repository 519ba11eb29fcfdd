// Submits work to a stream. The work normally goes into the stream's queue. If the stream is being
// captured, the work goes into the capture's graph instead, and if a kernel submits it, it becomes
// a child of that kernel.
#pragma once

#include "driver_types.h"
#include "runtime-cpu/module/Launch.h"
#include "runtime-cpu/stream/Stream.h"

namespace cucc::runtime {

/// Whether the call that submits a transfer has "Async" in its name. This alone does not decide
/// whether the call waits, which also depends on the kinds of memory involved.
enum class Call { Synchronous, Asynchronous, AsynchronousNeverCaptured };

/// Puts a launch in a stream that is not being captured. The caller then calls finishLaunch.
void enqueue(Stream &stream, const Launch &launch, const Arguments &arguments);
void submit(StreamHandle handle, const Launch &launch, const Arguments &arguments);
/// Submits a launch with attributes. `arguments` and `extra` are as for the constructor of
/// Arguments.
void submit(Convention convention, const cudaLaunchConfig_t &config, const void *kernel,
            void **arguments, void **extra);
void submit(StreamHandle handle, const cudaMemcpy3DParms &description, Call call);
void submit(StreamHandle handle, const cudaMemsetParams &description, Call call);
void submit(StreamHandle handle, const cudaHostNodeParams &function);
void submitRecord(StreamHandle handle, cudaEvent_t eventHandle, unsigned flags);
void submitWait(StreamHandle handle, cudaEvent_t eventHandle, unsigned flags);

} // namespace cucc::runtime
