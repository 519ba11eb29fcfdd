#include "runtime-cpu/profile/Timeline.h"

#include "runtime-cpu/support/Error.h"

#include <boost/locale/encoding_utf.hpp>

#include <cstring>
#include <fcntl.h>
#include <sys/file.h>

namespace cucc::runtime {
namespace {

/// Streams are drawn as threads, with IDs above any thread ID that Linux assigns.
constexpr uint64_t kFirstStreamTrack = 10'000'000;
constexpr size_t kBufferBytes = 256 * kKiB;

/// Returns `text` as a JSON string, dropping bytes that are not valid UTF-8.
std::string quoted(const std::string &text) {
  std::string result = "\"";
  for (const unsigned char c : boost::locale::conv::utf_to_utf<char>(text))
    result += c < ' ' || c == '"' || c == '\\' ? format("\\u%04x", c) : std::string(1, c);
  return result + '"';
}

/// Returns a comma and a JSON member, or nothing if the value is empty.
std::string member(const char *key, const std::string &value) {
  return value.empty() ? "" : std::string(",\"") + key + "\":" + quoted(value);
}

/// Returns a comma and a JSON member that gives `time` in microseconds. It avoids %f, whose decimal
/// point follows the program's locale.
std::string microseconds(const char *key, Nanoseconds time) {
  return format(",\"%s\":%ld.%03ld", key, time / kMicrosecond, time % kMicrosecond);
}

std::string argumentsOf(const Activity &activity) {
  std::string members = member("engine", engineNames(activity.engines)) +
                        member("grid", textOf(activity.grid)) +
                        member("block", textOf(activity.block)) + member("note", activity.note);
  if (activity.bytes)
    members += ",\"bytes\":" + std::to_string(activity.bytes);
  return members.empty() ? "" : ",\"args\":{" + members.substr(1) + '}';
}

File openToWrite(const std::string &path) {
  return File(open(path.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0666));
}

} // namespace

Timeline::Timeline(std::string wanted) : path(std::move(wanted)), file(openToWrite(path)) {
  // The ranks of an MPI job, or a program and its children, share the setting. All but the first
  // add their process ID to the name.
  if (file.isOpen() && flock(file.get(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
    file = openToWrite(path.insert(path.rfind('.'), '.' + std::to_string(getpid())));
  if (!file.isOpen() || ftruncate(file.get(), 0) != 0) {
    report("CUCC_PROFILE names %s, which cannot be written: %s", path.c_str(), strerror(errno));
    refuse(cudaErrorInitializationError, "the file that CUCC_PROFILE names cannot be written");
  }
  pending = format(R"({"displayTimeUnit":"ns","traceEvents":[)"
                   "\n"
                   R"({"ph":"M","pid":%d,"name":"process_name","args":{"name":%s}})",
                   getpid(), quoted(program_invocation_short_name).c_str());
}

Timeline::~Timeline() {
  pending += "\n]}\n";
  flush();
}

void Timeline::add(const Activity &activity, Track track, Nanoseconds start, Nanoseconds time,
                   bool mayOverlap) {
  if (track.kind == Track::Stream && !namedStreams.contains(track.id))
    name(track, "stream " + std::to_string(track.id));
  std::string members = ",\"name\":" + quoted(demangle(activity.name.c_str())) +
                        member("cat", nameOf(activity.kind)) + argumentsOf(activity);
  if (activity.kind == Activity::Instant) {
    addEvent('i', track, members + microseconds("ts", start));
  } else if (mayOverlap) {
    members += ",\"id\":" + std::to_string(++overlapping);
    addEvent('b', track, members + microseconds("ts", start));
    addEvent('e', track, members + microseconds("ts", start + time));
  } else {
    addEvent('X', track, members + microseconds("ts", start) + microseconds("dur", time));
  }
}

void Timeline::name(Track track, const std::string &name) {
  if (track.kind == Track::Stream)
    namedStreams.insert(track.id);
  addEvent('M', track, ",\"name\":\"thread_name\",\"args\":{\"name\":" + quoted(name) + '}');
}

void Timeline::addEvent(char phase, Track track, const std::string &members) {
  const uint64_t thread = track.id + (track.kind == Track::Stream ? kFirstStreamTrack : 0);
  pending += format(",\n"
                    R"({"ph":"%c","pid":%d,"tid":%lu%s})",
                    phase, getpid(), thread, members.c_str());
  if (pending.size() > kBufferBytes)
    flush();
}

void Timeline::flush() {
  for (std::string_view rest = pending; file.isOpen() && !rest.empty();) {
    if (const ssize_t written = write(file.get(), rest.data(), rest.size()); written > 0) {
      rest.remove_prefix(written);
    } else if (errno != EINTR) {
      report("the timeline %s is incomplete: %s", path.c_str(), strerror(errno));
      file = File();
    }
  }
  pending.clear();
}

} // namespace cucc::runtime
