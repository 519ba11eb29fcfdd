#include "runtime-cpu/engine/Printf.h"

#include "cucc/abi/primitives.h"
#include "runtime-cpu/engine/Block.h"
#include "runtime-cpu/support/Lifetime.h"
#include "runtime-cpu/support/Mapping.h"

#include <atomic>
#include <cstdio>
#include <cstring>
#include <mutex>
#include <string>

namespace cucc::runtime {
namespace {

/// A GPU drops the oldest output when its buffer is full. We write the buffer out early instead.
constexpr size_t kBufferBytes = 8 * kMiB;

struct Output {
  std::mutex mutex;
  std::string text;
};
std::atomic<bool> hasOutput;

class Formatter {
public:
  explicit Formatter(const void *arguments) : arguments(static_cast<const char *>(arguments)) {}

  void format(const char *format) {
    while (const char *percent = strchr(format, '%')) {
      text.append(format, percent);
      format = convert(percent);
    }
    text += format;
  }

  std::string text;
  int argumentsRead = 0;

private:
  template <class T> T read() {
    offset = alignUp(offset, sizeof(T));
    T value{};
    if (arguments)
      memcpy(&value, arguments + offset, sizeof value);
    offset += sizeof value;
    ++argumentsRead;
    return value;
  }

  template <class T> void append(const std::string &conversion, T value) {
    const size_t start = text.size();
    const int length = snprintf(nullptr, 0, conversion.c_str(), value);
    if (length <= 0)
      return;
    text.resize(start + length);
    snprintf(&text[start], length + 1, conversion.c_str(), value);
  }

  /// Formats the conversion that starts at `percent`, and returns its end.
  const char *convert(const char *percent) {
    std::string conversion = "%";
    const char *next = percent + 1;
    for (; *next && strchr("-+ #.*0123456789", *next); ++next)
      conversion += *next == '*' ? std::to_string(read<int>()) : std::string(1, *next);
    if (const size_t negativePrecision = conversion.find(".-");
        negativePrecision != std::string::npos)
      conversion.resize(negativePrecision);
    const std::string size(next, strspn(next, "hlLjzt"));
    next += size.size();
    const char kind = *next;
    if (!kind) {
      text.append(percent, next);
      return next;
    }
    if (kind == '%')
      text += '%';
    else if (strchr("diouxX", kind) && !size.empty() && size[0] != 'h')
      append(conversion + "ll" + kind, read<long long>());
    else if (strchr("diouxX", kind))
      append(conversion + size.substr(0, size == "hh" ? 2 : 1) + kind, read<int>());
    else if (kind == 'c')
      append(conversion + kind, read<int>());
    else if (strchr("eEfFgGaA", kind))
      append(conversion + kind, read<double>());
    else if (kind == 's' || kind == 'p')
      append(conversion + kind, read<const char *>());
    else
      text.append(percent, next + 1);
    return next + 1;
  }

  const char *arguments;
  size_t offset = 0;
};

} // namespace

void flushDeviceOutput() {
  if (!hasOutput.load(std::memory_order_acquire)) [[likely]]
    return;
  const Locked<Output> output;
  fwrite(output->text.data(), 1, output->text.size(), stdout);
  fflush(stdout);
  output->text.clear();
  hasOutput = false;
}

} // namespace cucc::runtime

int __cucc_vprintf(const char *format, const void *arguments) {
  using namespace cucc::runtime;
  if (!format)
    return -1;
  // A bad pointer among the arguments faults here, while no lock is held.
  Formatter formatter(arguments);
  formatter.format(format);
  if (Block::running()->isReplay())
    return formatter.argumentsRead;
  Locked<Output> output;
  output->text += formatter.text;
  hasOutput = true;
  if (output->text.size() > kBufferBytes) {
    output.unlock();
    flushDeviceOutput();
  }
  return formatter.argumentsRead;
}
