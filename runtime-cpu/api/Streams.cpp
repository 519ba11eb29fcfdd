// Streams and events. The work that a kernel submits runs in the order of its submission, so a
// kernel's own streams and events need no state.
#include "runtime-cpu/api/entry/Entry.h"

#include "runtime-cpu/graph/Capture.h"
#include "runtime-cpu/interop/Ipc.h"
#include "runtime-cpu/submit/Submit.h"

using namespace cucc::runtime;

/// Looks up a stream or an event, and refuses if its context has failed. The object knows its own
/// context, so no context needs to be current.
template <class Table, class Handle> static auto &findUsable(Handle handle) {
  initialise();
  auto &object = Table::get(handle);
  object.context.requireUsable();
  return object;
}

template <> inline constexpr auto cucc::runtime::kFinder<Event> = findUsable<Events, cudaEvent_t>;

namespace {

bool isInKernel() { return __cucc_thread; }

/// Waits for a stream or an event.
template <class Object> void synchronize(Object &object) {
  Capture::forbidUseOf(object);
  Capture::forbidUnsafeCall();
  object.synchronize();
}

template <class Object, bool (Object::*kIsDone)()> bool query(Object &object) {
  Capture::forbidUseOf(object);
  Capture::forbidUnsafeCall();
  const bool isDone = (object.*kIsDone)();
  object.context.requireUsable();
  return isDone;
}

// Streams

void createStream(Context &context, cudaStream_t &stream, unsigned flags, int priority) {
  requireKnownFlags(flags, cudaStreamNonBlocking);
  if (isInKernel())
    stream = cudaStreamFireAndForget;
  else
    stream =
        Streams::add(std::make_shared<Stream>(context, Stream::Role::Created, flags, priority));
}

void destroyStream(cudaStream_t stream) {
  if (isInKernel())
    return;
  Capture::abandon(findUsable<Streams>(stream));
  Streams::remove(stream);
}

Stream &uncaptured(Stream &stream) {
  Capture::forbidIfCaptured(stream);
  return stream;
}

void getFlags(Stream &stream, unsigned &flags) { flags = uncaptured(stream).flags; }
void getId(Stream &stream, unsigned long long &id) { id = uncaptured(stream).id; }
void getDevice(Stream &stream, int &device) { device = uncaptured(stream).context.device; }

void getContext(const Stream &stream, CUcontext &context, CUgreenCtx *green) {
  context = stream.context.handle;
  storeIfWanted(green, nullptr);
}

void checkStreamAttribute(cudaLaunchAttributeID attribute) {
  require(attribute == cudaStreamAttributeAccessPolicyWindow ||
              attribute == cudaStreamAttributeSynchronizationPolicy ||
              attribute == cudaStreamAttributePriority ||
              attribute == cudaStreamAttributeMemSyncDomain ||
              attribute == cudaStreamAttributeMemSyncDomainMap,
          "a stream has no such attribute");
}

void getAttribute(const Stream &stream, cudaLaunchAttributeID attribute,
                  cudaLaunchAttributeValue &value) {
  checkStreamAttribute(attribute);
  const auto found = stream.attributes.find(attribute);
  value = found == stream.attributes.end() ? cudaLaunchAttributeValue{} : found->second;
}

void setAttribute(Stream &stream, cudaLaunchAttributeID attribute,
                  const cudaLaunchAttributeValue &value) {
  checkStreamAttribute(attribute);
  stream.attributes[attribute] = value;
}

void copyAttributes(Stream &to, const Stream &from) { to.attributes = from.attributes; }

void getPriority(const Stream &stream, int &priority) {
  cudaLaunchAttributeValue value;
  getAttribute(stream, cudaStreamAttributePriority, value);
  priority = value.priority;
}

void addCallback(StreamHandle handle, cudaStreamCallback_t callback, void *data, unsigned flags) {
  require(callback, "the callback must not be null");
  requireNoFlags(flags);
  Stream &stream = Stream::resolve(handle);
  Capture::forbidUseOf(stream);
  stream.pushHostFunction([=](cudaError_t status) { callback(handle.value, status, data); });
}

void launchHostFunction(StreamHandle stream, cudaHostFn_t function, void *data) {
  submit(stream, cudaHostNodeParams{function, data});
}

void submitOperations(Stream &stream, unsigned count, const CUstreamBatchMemOpParams *operations,
                      unsigned flags) {
  requireNoFlags(flags);
  StreamOperations batch(spanOf(operations, count));
  if (Capture::intercepts(stream))
    return Capture::add(stream, StreamWork{std::move(batch), stream.context.handle});
  stream.ordered().pushForWorker(
      [&context = stream.context, batch = std::move(batch)] { batch.run(context); });
}

/// Submits a single wait or write. Both have the same layout, so `waitValue` serves for either.
void submitOperation(Stream &stream, CUdeviceptr address, uint64_t value, unsigned flags,
                     CUstreamBatchMemOpType type) {
  const CUstreamBatchMemOpParams operation{
      .waitValue = {type, address, {.value64 = value}, flags, 0}};
  submitOperations(stream, 1, &operation, 0);
}

// Events

void createEvent(Context &context, cudaEvent_t &event, unsigned flags) {
  requireKnownFlags(flags, cudaEventBlockingSync | cudaEventDisableTiming | cudaEventInterprocess);
  require(!(flags & cudaEventInterprocess) || flags & cudaEventDisableTiming,
          "an interprocess event must disable timing");
  if (isInKernel())
    event = nullptr;
  else if (flags & cudaEventInterprocess)
    event = Events::add(std::make_shared<SharedEvent>(context, flags));
  else
    event = Events::add(std::make_shared<Event>(context, flags));
}

void destroyEvent(cudaEvent_t event) {
  if (isInKernel())
    return;
  findUsable<Events>(event);
  Events::remove(event);
}

void recordEvent(cudaEvent_t event, StreamHandle stream, unsigned flags) {
  submitRecord(stream, event, flags);
}

void getElapsedTime(float &milliseconds, Event &start, Event &end) {
  Capture::requireUncaptured(start);
  Capture::requireUncaptured(end);
  milliseconds = Event::millisecondsBetween(start, end);
}

void getGreenContext(Stream &, CUgreenCtx &green) { green = nullptr; }

} // namespace

CUCC_RUNTIME(cudaStreamCreate, createStream, 0U, 0)
CUCC_SHARED(cudaStreamCreateWithFlags, cuStreamCreate, 2000, createStream, 0)
CUCC_SHARED(cudaStreamCreateWithPriority, cuStreamCreateWithPriority, 5050, createStream)
CUCC_SHARED(cudaStreamDestroy, cuStreamDestroy, 4000, destroyStream)
CUCC_UNVERSIONED(cuStreamDestroy, 2000)
CUCC_SHARED_TWINS(cudaStreamGetFlags, cuStreamGetFlags, ptsz, 5050, getFlags)
CUCC_SHARED_TWINS(cudaStreamGetId, cuStreamGetId, ptsz, 12000, getId)
CUCC_SHARED_TWINS(cudaStreamGetDevice, cuStreamGetDevice, ptsz, 12080, getDevice)
CUCC_DRIVER_TWINS(cuStreamGetCtx, ptsz, 9020, getContext, nullptr)
CUCC_DRIVER_TWINS(cuStreamGetCtx_v2, ptsz, 12050, getContext)
CUCC_DRIVER(cuStreamGetGreenCtx, 12040, getGreenContext)
CUCC_SHARED_TWINS(cudaStreamGetAttribute, cuStreamGetAttribute, ptsz, 11000, getAttribute)
CUCC_SHARED_TWINS(cudaStreamSetAttribute, cuStreamSetAttribute, ptsz, 11000, setAttribute)
CUCC_SHARED_TWINS(cudaStreamCopyAttributes, cuStreamCopyAttributes, ptsz, 11000, copyAttributes)
CUCC_SHARED_TWINS(cudaStreamGetPriority, cuStreamGetPriority, ptsz, 5050, getPriority)
CUCC_SHARED_TWINS(cudaStreamQuery, cuStreamQuery, ptsz, 2000, query<Stream, &Stream::isDone>)
CUCC_SHARED_TWINS(cudaStreamSynchronize, cuStreamSynchronize, ptsz, 2000, synchronize<Stream>)
CUCC_SHARED_TWINS(cudaStreamWaitEvent, cuStreamWaitEvent, ptsz, 3020, submitWait)
CUCC_SHARED_TWINS(cudaStreamAddCallback, cuStreamAddCallback, ptsz, 5000, addCallback)
CUCC_SHARED_TWINS(cudaLaunchHostFunc, cuLaunchHostFunc, ptsz, 10000, launchHostFunction)
CUCC_DRIVER_TWINS(cuStreamBatchMemOp, ptsz, 11070, submitOperations)
CUCC_UNVERSIONED_TWINS(cuStreamBatchMemOp, ptsz, 8000)
CUCC_DRIVER_TWINS(cuStreamWaitValue32, ptsz, 11070, submitOperation, CU_STREAM_MEM_OP_WAIT_VALUE_32)
CUCC_UNVERSIONED_TWINS(cuStreamWaitValue32, ptsz, 8000)
CUCC_DRIVER_TWINS(cuStreamWaitValue64, ptsz, 11070, submitOperation, CU_STREAM_MEM_OP_WAIT_VALUE_64)
CUCC_UNVERSIONED_TWINS(cuStreamWaitValue64, ptsz, 9000)
CUCC_DRIVER_TWINS(cuStreamWriteValue32, ptsz, 11070, submitOperation,
                  CU_STREAM_MEM_OP_WRITE_VALUE_32)
CUCC_UNVERSIONED_TWINS(cuStreamWriteValue32, ptsz, 8000)
CUCC_DRIVER_TWINS(cuStreamWriteValue64, ptsz, 11070, submitOperation,
                  CU_STREAM_MEM_OP_WRITE_VALUE_64)
CUCC_UNVERSIONED_TWINS(cuStreamWriteValue64, ptsz, 9000)

CUCC_RUNTIME(cudaEventCreate, createEvent, 0U)
CUCC_SHARED(cudaEventCreateWithFlags, cuEventCreate, 2000, createEvent)
CUCC_SHARED(cudaEventDestroy, cuEventDestroy, 4000, destroyEvent)
CUCC_UNVERSIONED(cuEventDestroy, 2000)
CUCC_SHARED_TWINS(cudaEventRecord, cuEventRecord, ptsz, 2000, recordEvent, 0U)
CUCC_SHARED_TWINS(cudaEventRecordWithFlags, cuEventRecordWithFlags, ptsz, 11010, recordEvent)
CUCC_SHARED(cudaEventQuery, cuEventQuery, 2000, query<Event, &Event::hasHappened>)
CUCC_SHARED(cudaEventSynchronize, cuEventSynchronize, 2000, synchronize<Event>)
CUCC_SHARED(cudaEventElapsedTime, cuEventElapsedTime, 12080, getElapsedTime)
CUCC_UNVERSIONED(cuEventElapsedTime, 2000)
