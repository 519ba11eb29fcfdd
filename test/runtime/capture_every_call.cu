// What each call returns during a capture, and what the end of that capture then returns.
// RUN: %cucc %s -lcublas -lcufft -lcurand -o %t && %t | diff %S/capture_every_call.expected -
// A column is a scene. "!" marks a capture that has been spoiled, and "+" one that has gained a node.
#include "every_call.h"

#include <thread>

struct Scene {
  cudaStreamCaptureMode mode;
  bool otherThread, onCapturedStream, blocking;
};

int main() {
  setvbuf(stdout, nullptr, _IOLBF, 0);
  constexpr auto kGlobal = cudaStreamCaptureModeGlobal, kLocal = cudaStreamCaptureModeThreadLocal,
                 kRelaxed = cudaStreamCaptureModeRelaxed;
  const Scene scenes[] = {{kGlobal},
                          {kGlobal, true},
                          {kLocal},
                          {kLocal, true},
                          {kRelaxed},
                          {kRelaxed, false, true},
                          {kGlobal, false, true},
                          {kRelaxed, false, false, true},
                          {kGlobal, false, false, true}};
  cudaStream_t streams[] = {newStream(), newStream(cudaStreamDefault)}, idle = newStream();
  for (const Trial &trial : everyCall()) {
    for (const Scene &scene : scenes) {
      const auto call = trial.prepare(idle);
      cudaDeviceSynchronize();
      cudaStream_t stream = streams[scene.blocking];
      cudaStreamBeginCapture(stream, scene.mode);
      int result;
      if (scene.otherThread)
        std::thread([&] { cudaSetDevice(0), result = call(idle); }).join();
      else
        result = call(scene.onCapturedStream ? stream : idle);
      cudaGraph_t graph;
      const int end = cudaStreamEndCapture(stream, &graph);
      size_t nodes = 0;
      if (!end)
        cudaGraphGetNodes(graph, nullptr, &nodes);
      printf("%3d%c ", result, end ? '!' : nodes ? '+' : ' ');
      cudaGetLastError();
    }
    puts(trial.name);
  }
}
