// Implements __cucc_nvtx, the one function that the NVTX headers call. A domain is represented by
// its name: the domain's handle is the handle of that name as a registered string.
#include "nvtx3/nvToolsExt.h"
#include "runtime-cpu/profile/Profile.h"
#include "runtime-cpu/stream/Stream.h"

#include <boost/locale/encoding_utf.hpp>

using namespace cucc::runtime;

namespace {

struct OpenRange {
  Activity activity;
  Track track = Track::ofThisThread();
  Nanoseconds start = now();
};
using StartedRanges = Handles<OpenRange, nvtxRangeId_t>;
/// The stack of open ranges in each domain.
using PushedRanges = std::map<uint64_t, std::vector<OpenRange>>;
using Strings = Handles<std::string, uint64_t>;

std::string registered(uint64_t handle) { return handle ? Strings::get(handle) : ""; }

uint64_t registerString(const std::string &text) {
  static std::mutex mutex;
  const std::lock_guard lock(mutex);
  uint64_t &handle = immortal<std::map<std::string, uint64_t>>()[text];
  if (!handle)
    handle = Strings::add(std::make_shared<std::string>(text));
  return handle;
}

std::string textOf(int type, const void *message) {
  if (!message || type == NVTX_MESSAGE_UNKNOWN)
    return "";
  if (type == NVTX_MESSAGE_TYPE_UNICODE)
    return boost::locale::conv::utf_to_utf<char>(static_cast<const wchar_t *>(message));
  return type == NVTX_MESSAGE_TYPE_REGISTERED ? registered(std::bit_cast<uint64_t>(message))
                                              : static_cast<const char *>(message);
}

Activity eventIn(uint64_t domain, Activity::Kind kind, const std::string &text) {
  return {kind, domain ? registered(domain) + ": " + text : text};
}

int64_t pop(std::vector<OpenRange> &pushed) {
  if (pushed.empty())
    return -1;
  recordActivity(pushed.back().activity, pushed.back().track, pushed.back().start);
  pushed.pop_back();
  return pushed.size();
}

int64_t perform(int action, uint64_t object, const std::string &text) {
  switch (action) {
  case kCuccNvtxMark:
    recordActivity(eventIn(object, Activity::Instant, text), Track::ofThisThread(), now());
    break;
  case kCuccNvtxRangePush: {
    std::vector<OpenRange> &pushed = PerThread<PushedRanges>::get()[object];
    pushed.push_back({eventIn(object, Activity::Range, text)});
    return pushed.size() - 1;
  }
  case kCuccNvtxRangePop:
    return pop(PerThread<PushedRanges>::get()[object]);
  case kCuccNvtxRangeStart:
    return StartedRanges::add(
        std::make_shared<OpenRange>(OpenRange{eventIn(object, Activity::Range, text)}));
  case kCuccNvtxRangeEnd: {
    const std::shared_ptr<OpenRange> range = StartedRanges::remove(object);
    recordActivity(range->activity, range->track, range->start, true);
    break;
  }
  case kCuccNvtxRegister:
    return registerString(text);
  case kCuccNvtxNameThread:
    nameTrack({Track::Thread, object}, text);
    break;
  case kCuccNvtxNameStream:
    nameTrack({Track::Stream, Stream::resolve({std::bit_cast<cudaStream_t>(object)}).id}, text);
    break;
  }
  return 0;
}

} // namespace

// NVTX reports no errors, so a call with a bad handle does nothing.
int64_t __cucc_nvtx(int action, uint64_t object, int messageType, const void *message,
                    int64_t unprofiled) try {
  // A program may use NVTX before its first CUDA call, so the profile may have to start here.
  if (static std::atomic<bool> hasStarted; !hasStarted && !hasStarted.exchange(true))
    startProfile();
  return isProfiling() ? perform(action, object, textOf(messageType, message)) : unprofiled;
} catch (...) {
  return unprofiled;
}
