// Streams and events.
#include "runtime-cpu/api/Entry.h"

#include "cucc/abi/objects.h"
#include "runtime-cpu/graph/Capture.h"
#include "runtime-cpu/interop/Ipc.h"
#include "runtime-cpu/stream/Event.h"
#include "runtime-cpu/submit/Submit.h"

using namespace cucc::runtime;

static void checkStreamAttribute(cudaLaunchAttributeID attribute) {
  require(attribute == cudaStreamAttributeAccessPolicyWindow ||
          attribute == cudaStreamAttributeSynchronizationPolicy ||
          attribute == cudaStreamAttributePriority ||
          attribute == cudaStreamAttributeMemSyncDomain ||
          attribute == cudaStreamAttributeMemSyncDomainMap);
}

static cudaLaunchAttributeValue attributeOf(const Stream &stream, cudaLaunchAttributeID attribute) {
  const auto found = stream.attributes.find(attribute);
  return found == stream.attributes.end() ? cudaLaunchAttributeValue{} : found->second;
}

/// A kernel's children run in the order of their submission, so its streams and events need no
/// state.
static bool isInKernel() { return __cucc_thread; }

/// An object knows its context, so no context need be current.
template <class Table, class Handle> static auto &usable(Handle handle) {
  initialise();
  auto &object = Table::get(handle);
  object.context.requireUsable();
  return object;
}

static Stream &uncaptured(cudaStream_t handle) {
  Stream &stream = Stream::resolve(handle);
  Capture::forbidIfCaptured(stream);
  return stream;
}

/// For the calls that ask whether work is done, or wait until it is.
template <class Object> static Object &awaitable(Object &object) {
  Capture::forbidUseOf(object);
  Capture::forbidUnsafeCall();
  return object;
}

cudaError_t cudaStreamCreate(cudaStream_t *stream) {
  return cudaStreamCreateWithPriority(stream, cudaStreamDefault, 0);
}

cudaError_t cudaStreamCreateWithFlags(cudaStream_t *stream, unsigned flags) {
  return cudaStreamCreateWithPriority(stream, flags, 0);
}

cudaError_t cudaStreamCreateWithPriority(cudaStream_t *stream, unsigned flags, int priority) {
  return entry([&](Context &context) {
    require(stream && !(flags & ~cudaStreamNonBlocking));
    *stream = isInKernel() ? cudaStreamFireAndForget
                           : Streams::add(std::make_shared<Stream>(context, Stream::Role::Created,
                                                                   flags, priority));
  });
}

cudaError_t cudaStreamDestroy(cudaStream_t stream) {
  return entry([&] {
    if (isInKernel())
      return;
    Capture::abandon(usable<Streams>(stream));
    Streams::remove(stream);
  });
}

cudaError_t cudaStreamGetFlags(cudaStream_t stream, unsigned *flags) {
  return entry([&] { deref(flags) = uncaptured(stream).flags; });
}

cudaError_t cudaStreamGetPriority(cudaStream_t stream, int *priority) {
  return entry([&] {
    deref(priority) = attributeOf(Stream::resolve(stream), cudaStreamAttributePriority).priority;
  });
}

cudaError_t cudaStreamGetId(cudaStream_t stream, unsigned long long *id) {
  return entry([&] { deref(id) = uncaptured(stream).id; });
}

cudaError_t cudaStreamGetDevice(cudaStream_t stream, int *device) {
  return entry([&] { deref(device) = uncaptured(stream).context.device; });
}

cudaError_t cudaStreamGetAttribute(cudaStream_t stream, cudaLaunchAttributeID attribute,
                                   cudaLaunchAttributeValue *value) {
  return entry([&] {
    checkStreamAttribute(attribute);
    deref(value) = attributeOf(Stream::resolve(stream), attribute);
  });
}

cudaError_t cudaStreamSetAttribute(cudaStream_t stream, cudaLaunchAttributeID attribute,
                                   const cudaLaunchAttributeValue *value) {
  return entry([&] {
    checkStreamAttribute(attribute);
    Stream::resolve(stream).attributes[attribute] = deref(value);
  });
}

cudaError_t cudaStreamCopyAttributes(cudaStream_t to, cudaStream_t from) {
  return entry([&] { Stream::resolve(to).attributes = Stream::resolve(from).attributes; });
}

cudaError_t cudaStreamQuery(cudaStream_t handle) {
  return query([&] {
    Stream &stream = awaitable(Stream::resolve(handle));
    const bool done = stream.isDone();
    stream.context.requireUsable();
    return done;
  });
}

cudaError_t cudaStreamSynchronize(cudaStream_t handle) {
  return entry([&] { awaitable(Stream::resolve(handle)).synchronize(); });
}

cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned flags) {
  return entry([&] { submitWait(stream, event, flags); });
}

cudaError_t cudaStreamAddCallback(cudaStream_t handle, cudaStreamCallback_t callback,
                                  void *userData, unsigned flags) {
  return entry([&] {
    require(callback && !flags);
    Stream &stream = Stream::resolve(handle);
    Capture::forbidUseOf(stream);
    stream.pushHostFunction([=](cudaError_t status) { callback(handle, status, userData); });
  });
}

cudaError_t cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t function, void *userData) {
  return entry([&] { submit(stream, cudaHostNodeParams{function, userData}); });
}

cudaError_t cudaEventCreate(cudaEvent_t *event) {
  return cudaEventCreateWithFlags(event, cudaEventDefault);
}

cudaError_t cudaEventCreateWithFlags(cudaEvent_t *event, unsigned flags) {
  return entry([&](Context &context) {
    require(event &&
            !(flags & ~(cudaEventBlockingSync | cudaEventDisableTiming | cudaEventInterprocess)));
    require(!(flags & cudaEventInterprocess) || flags & cudaEventDisableTiming);
    if (isInKernel())
      *event = nullptr;
    else if (flags & cudaEventInterprocess)
      *event = Events::add(std::make_shared<SharedEvent>(context, flags));
    else
      *event = Events::add(std::make_shared<Event>(context, flags));
  });
}

cudaError_t cudaEventDestroy(cudaEvent_t event) {
  return entry([&] {
    if (isInKernel())
      return;
    usable<Events>(event);
    Events::remove(event);
  });
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream) {
  return cudaEventRecordWithFlags(event, stream, cudaEventRecordDefault);
}

cudaError_t cudaEventRecordWithFlags(cudaEvent_t event, cudaStream_t stream, unsigned flags) {
  return entry([&] { submitRecord(stream, event, flags); });
}

cudaError_t cudaEventQuery(cudaEvent_t handle) {
  return query([&] {
    Event &event = awaitable(usable<Events>(handle));
    const bool done = event.hasHappened();
    event.context.requireUsable();
    return done;
  });
}

cudaError_t cudaEventSynchronize(cudaEvent_t handle) {
  return entry([&] { awaitable(usable<Events>(handle)).synchronize(); });
}

cudaError_t cudaEventElapsedTime(float *milliseconds, cudaEvent_t start, cudaEvent_t end) {
  return entry([&] {
    Event &first = usable<Events>(start), &last = usable<Events>(end);
    Capture::requireUncaptured(first);
    Capture::requireUncaptured(last);
    deref(milliseconds) = Event::millisecondsBetween(first, last);
  });
}
