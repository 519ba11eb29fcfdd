// How requests and answers travel between the runtime and the JIT's process: over a socket, and
// through the disk cache. A message is its size and then its bytes. A request's message starts with
// the identity of the JIT that it is meant for.
#pragma once

#include "jit_protocol.h"

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <elf.h>
#include <memory>
#include <optional>
#include <string>
#include <sys/socket.h>

#if defined(__x86_64__)
#include <cpuid.h>
#else
#include <sys/auxv.h>
#endif

namespace cucc::jit {

template <class Record> std::string_view bytesOf(const Record &record) {
  return {reinterpret_cast<const char *>(&record), sizeof record};
}

inline uint64_t hashOf(std::string_view bytes) { return std::hash<std::string_view>()(bytes); }

/// The JIT's identity is the hash of the start of its file, which holds the build ID.
/// Returns 0 and sets errno if `path` cannot be read or is not an ELF file.
inline uint64_t readJitIdentity(const char *path) {
  // Linkers put the ID in the first page. patchelf may move it behind the dynamic symbols.
  constexpr size_t kIdentifyingBytes = 32 << 10;
  const std::unique_ptr<FILE, int (*)(FILE *)> file(fopen(path, "re"), fclose);
  if (!file)
    return 0;
  std::string start(kIdentifyingBytes, '\0');
  start.resize(fread(start.data(), 1, start.size(), file.get()));
  errno = ENOEXEC;
  return start.starts_with(ELFMAG) ? hashOf(start) : 0;
}

/// Returns a hash that differs between any two processors for which the JIT may generate different
/// code. This function is slow in a virtual machine, where each CPUID instruction takes tens of
/// microseconds.
inline uint64_t readCpuIdentity() {
#if defined(__x86_64__)
  struct {
    unsigned a, b, c, d;
  } model{}, features{}, moreFeatures{}, vendorFeatures{};
  __get_cpuid(1, &model.a, &model.b, &model.c, &model.d);
  __get_cpuid_count(7, 0, &features.a, &features.b, &features.c, &features.d);
  __get_cpuid_count(7, 1, &moreFeatures.a, &moreFeatures.b, &moreFeatures.c, &moreFeatures.d);
  __get_cpuid(0x80000001, &vendorFeatures.a, &vendorFeatures.b, &vendorFeatures.c,
              &vendorFeatures.d);
  // The processor may have AVX-512 while the system does not save its registers.
  const unsigned avx512Usable = __builtin_cpu_supports("avx512f") != 0;
  const unsigned words[] = {model.a,          model.c,     model.d,        features.b,
                            features.c,       features.d,  moreFeatures.a, moreFeatures.d,
                            vendorFeatures.c, avx512Usable};
#else
  const unsigned long words[] = {getauxval(AT_HWCAP), getauxval(AT_HWCAP2)};
#endif
  return hashOf(bytesOf(words));
}

/// The default value of the alternative of Job that has the number `index`.
template <class... Jobs> Job emptyJob(size_t index, const std::variant<Jobs...> & /*any*/) {
  return std::array<Job, sizeof...(Jobs)>{Jobs()...}.at(index);
}

/// Encodes or decodes any part of a request, depending on whether `codec` is an Encoder or a
/// Decoder. A size or an index goes through the codec before the data that depends on it, so a
/// Decoder has read it by the time it is needed.
template <class Codec, class Value> void transcode(Codec &codec, Value &value) {
  if constexpr (requires { value.fields(); }) {
    std::apply([&](auto &...field) { (transcode(codec, field), ...); }, value.fields());
  } else if constexpr (std::is_same_v<Value, std::string_view>) {
    size_t size = value.size();
    transcode(codec, size);
    codec.view(value, size);
  } else if constexpr (std::is_same_v<Value, std::vector<std::string_view>>) {
    size_t size = value.size();
    transcode(codec, size);
    value.resize(size);
    for (std::string_view &element : value)
      transcode(codec, element);
  } else if constexpr (std::is_same_v<Value, Job>) {
    size_t index = value.index();
    transcode(codec, index);
    if (index != value.index())
      value = emptyJob(index, value);
    std::visit([&](auto &job) { transcode(codec, job); }, value);
  } else {
    static_assert(std::has_unique_object_representations_v<Value>);
    codec.bytes(value);
  }
}

struct Encoder {
  void bytes(const auto &value) { message += bytesOf(value); }
  void view(std::string_view value, size_t) { message += value; }

  std::string message;
};

/// Decodes a message. The decoded views point into the message.
struct Decoder {
  void bytes(auto &value) {
    rest.remove_prefix(rest.copy(reinterpret_cast<char *>(&value), sizeof value));
  }
  void view(std::string_view &value, size_t size) {
    value = rest.substr(0, size);
    rest.remove_prefix(value.size());
  }

  std::string_view rest;
};

/// Calls `transfer`, which is send or recv, until it has moved all the bytes or fails.
template <class Byte>
bool transferAll(auto transfer, int socket, Byte *data, size_t bytes, int flags) {
  for (size_t done = 0; done < bytes;)
    if (const ssize_t count = transfer(socket, data + done, bytes - done, flags); count > 0)
      done += count;
    else if (count == 0 || errno != EINTR)
      return false;
  return true;
}

/// Sends `parts` as one message, or fails if the other side has gone. It is async-signal-safe.
inline bool sendMessage(int socket, std::initializer_list<std::string_view> parts) {
  const auto sendPart = [&](std::string_view part) {
    return transferAll(send, socket, part.data(), part.size(), MSG_NOSIGNAL);
  };
  size_t size = 0;
  for (const std::string_view part : parts)
    size += part.size();
  return sendPart(bytesOf(size)) && std::ranges::all_of(parts, sendPart);
}

/// Receives one message, or returns nothing if the other side has disconnected.
inline std::optional<std::string> receiveMessage(int socket) {
  size_t size = 0;
  if (!transferAll(recv, socket, reinterpret_cast<char *>(&size), sizeof size, MSG_WAITALL))
    return std::nullopt;
  std::string message(size, '\0');
  if (!transferAll(recv, socket, message.data(), size, MSG_WAITALL))
    return std::nullopt;
  return message;
}

// The runtime reads the cache and the JIT writes it. An entry is a file that holds a checksum of
// the rest, the key, a NUL and the answer. Entries are spread over 16 folders, called shards, each
// with its own size limit, so that a write has to list only one small folder.

constexpr std::string_view kCacheSuffix = ".cucc-kernel";
constexpr size_t kCacheShardBytes = size_t{16} << 20;

inline std::string cacheEntry(std::string_view key, std::string_view answer) {
  const std::string body = std::string(key) + '\0' + std::string(answer);
  return std::string(bytesOf(hashOf(body))) + body;
}

/// Returns the answer in `entry`, or "" if the entry is damaged or has a different key.
inline std::string_view answerInEntry(std::string_view entry, const std::string &key) {
  const std::string_view body = entry.substr(std::min(sizeof(uint64_t), entry.size()));
  const bool isIntact = entry.starts_with(bytesOf(hashOf(body))) && body.starts_with(key + '\0');
  return isIntact ? body.substr(key.size() + 1) : "";
}

} // namespace cucc::jit
