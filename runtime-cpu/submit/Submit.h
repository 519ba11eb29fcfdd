// Gives work to a stream. It goes into the stream's queue, or into the graph that the stream is
// being captured in, or, if a kernel submits it, among that kernel's children.
#pragma once

#include "driver_types.h"
#include "runtime-cpu/module/Launch.h"
#include "runtime-cpu/stream/Stream.h"

namespace cucc::runtime {

/// Whether the call that submits a transfer has "Async" in its name. No kind always waits.
enum class Call { Synchronous, Asynchronous, AsynchronousNeverCaptured };

/// Puts a launch in a stream that is not being captured. The caller then calls finishLaunch.
void enqueue(Stream &stream, const Launch &launch, const Arguments &arguments);
void submit(StreamHandle handle, const Launch &launch, const Arguments &arguments);
/// A launch with attributes. `arguments` and `extra` are those of class Arguments.
void submit(Convention convention, const cudaLaunchConfig_t &config, const void *kernel,
            void **arguments, void **extra);
void submit(StreamHandle handle, const cudaMemcpy3DParms &description, Call call);
void submit(StreamHandle handle, const cudaMemsetParams &description, Call call);
void submit(StreamHandle handle, const cudaHostNodeParams &function);
void submitRecord(StreamHandle handle, cudaEvent_t eventHandle, unsigned flags);
void submitWait(StreamHandle handle, cudaEvent_t eventHandle, unsigned flags);

} // namespace cucc::runtime
