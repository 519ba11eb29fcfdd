#include "runtime-cpu/support/Symbols.h"

#include "runtime-cpu/support/Lifetime.h"

#include <algorithm>
#include <dlfcn.h>
#include <span>
#include <string_view>
#include <sys/auxv.h>
#include <vector>

namespace cucc::runtime {
namespace {

/// The dynamic section of a loaded object.
class Object {
public:
  explicit Object(const dl_phdr_info &loaded) : base(loaded.dlpi_addr) {
    for (const Elf64_Phdr &segment : std::span(loaded.dlpi_phdr, loaded.dlpi_phnum))
      if (segment.p_type == PT_DYNAMIC)
        entries = {reinterpret_cast<const Elf64_Dyn *>(base + segment.p_vaddr),
                   segment.p_memsz / sizeof(Elf64_Dyn)};
  }

  bool isRuntime() const { return entries.data() == _DYNAMIC; }

  std::vector<std::string_view> names(Elf64_Sxword tag) const {
    std::vector<std::string_view> found;
    for (const Elf64_Dyn &entry : entries)
      if (entry.d_tag == tag)
        found.emplace_back(table<char>(DT_STRTAB) + entry.d_un.d_val);
    return found;
  }

  /// Looks up the default version of `name` in the GNU hash table.
  const Elf64_Sym *find(std::string_view name) const {
    struct Header {
      uint32_t buckets, firstSymbol, filterWords, filterShift;
    };
    constexpr Elf64_Versym kOldVersion = 0x8000;
    const auto *header = table<Header>(DT_GNU_HASH);
    if (!header || !header->buckets)
      return nullptr;
    const auto *filter = reinterpret_cast<const Elf64_Addr *>(header + 1);
    const auto *buckets = reinterpret_cast<const uint32_t *>(filter + header->filterWords);
    const auto *symbols = table<Elf64_Sym>(DT_SYMTAB);
    const auto *versions = table<Elf64_Versym>(DT_VERSYM);
    uint32_t hash = 5381;
    for (const unsigned char letter : name)
      hash = hash * 33 + letter;
    for (uint32_t index = buckets[hash % header->buckets]; index; ++index) {
      if (symbols[index].st_shndx != SHN_UNDEF && !(versions && versions[index] & kOldVersion) &&
          name == table<char>(DT_STRTAB) + symbols[index].st_name)
        return &symbols[index];
      const bool endsChain = buckets[header->buckets + index - header->firstSymbol] & 1;
      if (endsChain)
        break;
    }
    return nullptr;
  }

  void *addressOf(const Elf64_Sym &symbol) const {
    void *address = reinterpret_cast<void *>(base + symbol.st_value);
    if (ELF64_ST_TYPE(symbol.st_info) == STT_GNU_IFUNC)
      return reinterpret_cast<void *(*)(unsigned long)>(address)(getauxval(AT_HWCAP));
    return address;
  }

private:
  template <class T> const T *table(Elf64_Sxword tag) const {
    const auto entry = std::ranges::find(entries, tag, &Elf64_Dyn::d_tag);
    if (entry == entries.end())
      return nullptr;
    // The loader has added the base, unless the section is read-only, as the vDSO's is.
    const Elf64_Addr address = entry->d_un.d_ptr;
    return reinterpret_cast<const T *>(address < base ? base + address : address);
  }

  Elf64_Addr base;
  std::span<const Elf64_Dyn> entries;
};

/// Stops at the first object for which `visit` returns true, and returns whether there was one.
template <class Visitor> bool anyObject(Visitor visit) {
  return dl_iterate_phdr(
      [](dl_phdr_info *loaded, size_t, void *closure) -> int {
        return (*static_cast<Visitor *>(closure))(Object(*loaded));
      },
      &visit);
}

/// The runtime and its libraries, in link order. None of them is ever unloaded.
struct RuntimeScope {
  RuntimeScope() {
    addFirst([](const Object &object) { return object.isRuntime(); });
    for (const std::string_view needed : objects.front().names(DT_NEEDED))
      addFirst([&](const Object &object) {
        return std::ranges::count(object.names(DT_SONAME), needed);
      });
  }

  template <class Predicate> void addFirst(Predicate matches) {
    anyObject([&](const Object &object) {
      const bool found = matches(object);
      if (found)
        objects.push_back(object);
      return found;
    });
  }

  std::vector<Object> objects;
};

/// The scope is found at load time because a worker must not call dl_iterate_phdr. The program may
/// hold that function's lock while it waits for a kernel.
[[gnu::constructor]] void findRuntimeScope() { immortal<RuntimeScope>(); }

} // namespace

const link_map *objectHolding(const void *address) {
  dl_find_object found;
  return _dl_find_object(const_cast<void *>(address), &found) == 0 ? found.dlfo_link_map : nullptr;
}

bool isInRuntime(const void *address) { return objectHolding(address) == objectHolding(_DYNAMIC); }

void *findExport(const char *name) {
  for (const Object &object : immortal<RuntimeScope>().objects)
    if (const Elf64_Sym *symbol = object.find(name))
      return object.addressOf(*symbol);
  return nullptr;
}

bool isExportedInProcess(const char *name) {
  return anyObject([&](const Object &object) { return object.find(name) != nullptr; });
}

} // namespace cucc::runtime
