#include "runtime-cpu/jit/JitProtocol.h"

#include "runtime-cpu/support/Mapping.h"

#include <elf.h>
#include <sys/socket.h>

namespace cucc::runtime::protocol {
namespace {

template <class Transfer> bool transferAll(size_t bytes, Transfer transferFrom) {
  for (size_t done = 0; done < bytes;)
    if (const ssize_t count = transferFrom(done); count > 0)
      done += count;
    else if (count == 0 || errno != EINTR)
      return false;
  return true;
}

bool sendBytes(int socket, std::string_view bytes) {
  return transferAll(bytes.size(), [&](size_t done) {
    return ::send(socket, bytes.data() + done, bytes.size() - done, MSG_NOSIGNAL);
  });
}

bool receiveBytes(int socket, void *to, size_t bytes) {
  return transferAll(bytes, [&](size_t done) {
    return recv(socket, static_cast<char *>(to) + done, bytes - done, MSG_WAITALL);
  });
}

} // namespace

bool send(int socket, const Fields &fields) {
  // Small fields go together, as a socket takes only a few hundred writes before it blocks.
  constexpr size_t kLargeField = 16 * kKiB;
  std::string pending(bytesOf(fields.size()));
  for (const std::string_view field : fields) {
    pending += bytesOf(field.size());
    if (field.size() < kLargeField)
      pending += field;
    else if (!sendBytes(socket, std::exchange(pending, {})) || !sendBytes(socket, field))
      return false;
  }
  return sendBytes(socket, pending);
}

std::optional<Message> receive(int socket) {
  size_t size = 0;
  if (!receiveBytes(socket, &size, sizeof size))
    return std::nullopt;
  Message message(size);
  for (std::string &field : message) {
    if (!receiveBytes(socket, &size, sizeof size))
      return std::nullopt;
    field.resize(size);
    if (!receiveBytes(socket, field.data(), size))
      return std::nullopt;
  }
  return message;
}

std::string buildIdOf(std::string_view start) {
  const auto from = [&](size_t offset) { return start.substr(std::min(offset, start.size())); };
  const auto header = recordFrom<Elf64_Ehdr>(start);
  for (size_t index = 0; index < header.e_phnum; ++index) {
    const auto segment = recordFrom<Elf64_Phdr>(from(header.e_phoff + index * sizeof(Elf64_Phdr)));
    const size_t alignment = segment.p_align == 8 ? 8 : 4;
    const size_t end = std::min(segment.p_offset + segment.p_filesz, start.size());
    for (size_t offset = segment.p_offset; segment.p_type == PT_NOTE && offset < end;) {
      const auto note = recordFrom<Elf64_Nhdr>(from(offset));
      offset = alignUp(offset + sizeof note + note.n_namesz, alignment);
      if (note.n_type == NT_GNU_BUILD_ID)
        return std::string(from(offset).substr(0, note.n_descsz));
      offset = alignUp(offset + note.n_descsz, alignment);
    }
  }
  return {};
}

} // namespace cucc::runtime::protocol
