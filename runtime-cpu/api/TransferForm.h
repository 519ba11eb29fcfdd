// A function from the arguments of a call to the copies or fills that it submits gives two entry
// points: the plain one, and the one with "Async" in its name.
#pragma once

#include "runtime-cpu/api/Entry.h"
#include "runtime-cpu/submit/Submit.h"

namespace cucc::runtime {

template <auto kDescribe> struct TransferForm;
template <class Description, class... Parameters, Description (*kDescribe)(Parameters...)>
struct TransferForm<kDescribe> {
  static cudaError_t now(Parameters... arguments) {
    return call(nullptr, Call::Synchronous, arguments...);
  }
  static cudaError_t inStream(Parameters... arguments, cudaStream_t stream) {
    return call(stream, Call::Asynchronous, arguments...);
  }
  static cudaError_t inUncapturedStream(Parameters... arguments, cudaStream_t stream) {
    return call(stream, Call::AsynchronousNeverCaptured, arguments...);
  }

private:
  static cudaError_t call(cudaStream_t stream, Call kind, Parameters... arguments) {
    return entry([&] {
      initialise();
      if constexpr (std::ranges::range<Description>)
        for (const auto &part : kDescribe(arguments...))
          submit(stream, part, kind);
      else
        submit(stream, kDescribe(arguments...), kind);
    });
  }
};

} // namespace cucc::runtime
