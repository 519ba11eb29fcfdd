// Captures that are abandoned, spoiled or misused, and the events that were recorded in them.
// RUN: %cucc %s -o %t && %t | diff %S/capture_edges.expected -
#include "objects.h"

#include <thread>

static int statusOf(cudaStream_t stream) {
  cudaStreamCaptureStatus status;
  const cudaError_t error = cudaStreamIsCapturing(stream, &status);
  return error ? error : status;
}

int main() {
  constexpr auto kGlobal = cudaStreamCaptureModeGlobal;
  static cudaGraph_t graph;
  isolated("events", [] {
    cudaStream_t a = newStream(), b = newStream();
    cudaEvent_t event = newEvent(), plain = recordedEvent(b);
    cudaStreamBeginCapture(a, cudaStreamCaptureModeRelaxed);
    cudaEventRecord(event, a);
    SHOW(cudaEventElapsedTime(out<float>(), event, plain));
    SHOW(statusOf(a));
    SHOW(cudaEventQuery(event));
    SHOW(statusOf(a));
    SHOW(cudaEventRecord(plain, a));
    SHOW(cudaStreamWaitEvent(b, event));
    SHOW(statusOf(b));
    SHOW(cudaStreamEndCapture(a, &graph));
    SHOW(statusOf(b));
    captured(a, [&] { cudaEventRecord(event, a); });
    SHOW(cudaStreamWaitEvent(b, event));
    SHOW(statusOf(b));
    cudaStreamBeginCapture(a, kGlobal);
    SHOW(cudaStreamWaitEvent(a, event));
    SHOW(cudaStreamEndCapture(a, &graph));
    cudaStreamBeginCapture(a, kGlobal);
    SHOW(cudaStreamWaitEvent(a, event, cudaEventWaitExternal));
    SHOW(cudaStreamEndCapture(a, &graph));
    SHOW(cudaEventRecord(event, b));
    SHOW(cudaEventSynchronize(event));
    cudaGraphExec_t exec = instantiated(
        captured(a, [&] { cudaEventRecordWithFlags(event, a, cudaEventRecordExternal); }));
    SHOW(cudaEventQuery(event));
    captured(a, [&] { cudaEventRecord(event, a); });
    SHOW(cudaGraphLaunch(exec, a));
    SHOW(cudaEventSynchronize(event));
    cudaStreamBeginCapture(a, kGlobal);
    cudaEventRecord(event, a);
    SHOW(cudaEventQuery(event));
    SHOW(cudaStreamEndCapture(a, &graph));
  });
  isolated("a spoiled capture", [] {
    cudaStream_t a = newStream();
    int *d = deviceInts();
    cudaStreamBeginCapture(a, kGlobal);
    SHOW(cudaMalloc(out<void *>(), 4));
    SHOW(cudaMalloc(out<void *>(), 4));
    SHOW(cudaMemsetAsync(d, 0, 4, a));
    SHOW(cudaMallocAsync(out<void *>(), 4, a));
    SHOW(cudaStreamSynchronize(a));
    SHOW(cudaStreamQuery(a));
    SHOW(cudaDeviceSynchronize());
    SHOW(cudaStreamBeginCapture(a, kGlobal));
    SHOW(cudaStreamUpdateCaptureDependencies(a, nullptr, nullptr, 0, 0));
    SHOW(cudaStreamEndCapture(a, &graph));
    SHOW(cudaStreamEndCapture(a, &graph));
    cudaStreamBeginCapture(a, kGlobal);
    SHOW(cudaStreamBeginCapture(a, kGlobal));
    SHOW(cudaStreamEndCapture(a, &graph));
    cudaStreamBeginCapture(a, kGlobal);
    std::thread([&] { SHOW(cudaStreamEndCapture(a, &graph)); }).join();
    SHOW(statusOf(a));
    SHOW(cudaStreamEndCapture(a, &graph));
    SHOW(cudaMalloc(out<void *>(), 4));
  });
  for (int variant = 0; variant < 3; ++variant)
    isolated("a stream of the capture is destroyed", [=] {
      cudaStream_t a = newStream(), b = newStream();
      cudaEvent_t event = newEvent();
      cudaStreamBeginCapture(a, kGlobal);
      cudaEventRecord(event, a);
      cudaStreamWaitEvent(b, event);
      nothing<<<1, 1, 0, b>>>();
      cudaEventRecord(event, b);
      if (variant == 0)
        cudaStreamWaitEvent(a, event);
      if (variant < 2) {
        SHOW(cudaStreamDestroy(b));
        SHOW(cudaStreamEndCapture(a, &graph));
      } else {
        SHOW(cudaStreamDestroy(a));
        SHOW(statusOf(b));
        SHOW(cudaStreamSynchronize(b));
        SHOW(cudaEventQuery(event));
      }
      SHOW(cudaMalloc(out<void *>(), 4));
    });
  isolated("a thread's own mode", [] {
    cudaStream_t a = newStream();
    for (cudaStreamCaptureMode own :
         {cudaStreamCaptureModeThreadLocal, cudaStreamCaptureModeRelaxed}) {
      const auto allocate = [own] {
        cudaStreamCaptureMode mode = own;
        cudaThreadExchangeStreamCaptureMode(&mode);
        SHOW(cudaMalloc(out<void *>(), 4));
        cudaThreadExchangeStreamCaptureMode(&mode);
      };
      cudaStreamBeginCapture(a, kGlobal);
      std::thread(allocate).join();
      allocate();
      SHOW(cudaStreamEndCapture(a, &graph));
    }
  });
  isolated("the graph is destroyed", [] {
    cudaStream_t a = newStream();
    cudaStreamBeginCapture(a, kGlobal);
    cudaStreamGetCaptureInfo(a, out<cudaStreamCaptureStatus>(), nullptr, &graph);
    SHOW(cudaGraphDestroy(graph));
    SHOW(cudaStreamEndCapture(a, &graph));
  });
  for (cudaStream_t stream : {cudaStreamPerThread, cudaStream_t()})
    isolated("the thread ends", [=] {
      std::thread([=] {
        SHOW(cudaStreamBeginCapture(stream ? stream : newStream(), kGlobal));
      }).join();
      SHOW(cudaMalloc(out<void *>(), 4));
      SHOW(cudaDeviceSynchronize());
    });
}
