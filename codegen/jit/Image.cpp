// Code from the JIT reaches everything outside its image through a table. So it can be linked once,
// here, into bytes that run at any address, and the runtime loads a cached image without LLVM.

#include "codegen/jit/Image.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/Object/ELFObjectFile.h>
#include <llvm/Support/Endian.h>

using namespace llvm;
using namespace llvm::object;

namespace cucc::codegen {
namespace {

/// Each import has a slot for its address, and a stub that jumps through the slot.
constexpr uint64_t kSlotBytes = 8;
constexpr StringLiteral kJump = "\xff\x25....\xcc\xcc";
constexpr uint64_t kJumpDisplacement = 2, kJumpEnd = 6;
constexpr uint64_t kPageBytes = 4096, kMaxImageBytes = 0x7fff'0000;

class Linker {
public:
  explicit Linker(const ELF64LEObjectFile &object) : object(object) {}

  Expected<std::string> link(StringRef entryName, jit::ImageHeader header) {
    placeSections(/*writable=*/false);
    for (const SymbolRef &symbol : object.symbols())
      if (cantFail(symbol.getFlags()) & SymbolRef::SF_Undefined)
        imports.try_emplace(cantFail(symbol.getName()), imports.size());
    placeImports();
    header.dataOffset = alignTo(code.size(), kPageBytes);
    placeSections(/*writable=*/true);
    const uint64_t mappedBytes = placeZeros(std::max<uint64_t>(header.dataOffset, code.size()));
    if (mappedBytes > kMaxImageBytes)
      return createStringError("its code and variables exceed 2 GiB");
    for (const SymbolRef &symbol : object.symbols())
      if (cantFail(symbol.getName()) == entryName)
        header.entryOffset = addressOf(symbol);
    for (const SectionRef &section : object.sections())
      for (const ELFRelocationRef relocation : section.relocations())
        if (const auto start = starts.find(cantFail(section.getRelocatedSection())->getIndex());
            start != starts.end())
          if (Error error = apply(relocation, start->second + relocation.getOffset()))
            return error;

    header.codeBytes = code.size();
    header.importCount = imports.size();
    header.importTableOffset = slots;
    header.mappedBytes = mappedBytes;
    header.relocationCount = relocations.size();
    std::string image(reinterpret_cast<const char *>(&header), sizeof header);
    image += code;
    image.append(reinterpret_cast<const char *>(relocations.data()),
                 relocations.size() * sizeof(jit::Relocation));
    for (StringRef name : make_first_range(imports))
      image.append(name).push_back('\0');
    return image;
  }

private:
  uint64_t append(StringRef bytes, Align alignment) {
    code.resize(alignTo(code.size(), alignment));
    code += bytes;
    return code.size() - bytes.size();
  }

  void placeSections(bool writable) {
    // The first writable section starts a page, since the pages before it become read-only.
    Align first(writable ? kPageBytes : 1);
    for (const ELFSectionRef section : object.sections())
      if ((section.getFlags() & ELF::SHF_ALLOC) && section.getType() == ELF::SHT_PROGBITS &&
          bool(section.getFlags() & ELF::SHF_WRITE) == writable)
        starts[section.getIndex()] =
            append(cantFail(section.getContents()),
                   std::max(section.getAlignment(), std::exchange(first, Align(1))));
  }

  /// Places the zero-initialised sections, starting at `offset`, and returns where they end.
  uint64_t placeZeros(uint64_t offset) {
    for (const ELFSectionRef section : object.sections())
      if (section.getType() == ELF::SHT_NOBITS) {
        const uint64_t start = alignTo(offset, section.getAlignment());
        starts[section.getIndex()] = start;
        offset = start + section.getSize();
      }
    return offset;
  }

  void placeImports() {
    slots = append(std::string(imports.size() * kSlotBytes, '\0'), Align(kSlotBytes));
    jumps = code.size();
    for (uint64_t index = 0; index < imports.size(); ++index) {
      const uint64_t jump = append(kJump, Align(1));
      support::endian::write32le(&code[jump + kJumpDisplacement],
                                 slots + index * kSlotBytes - (jump + kJumpEnd));
    }
  }

  uint64_t addressOf(const SymbolRef &symbol) const {
    return starts.at(cantFail(symbol.getSection())->getIndex()) + cantFail(symbol.getValue());
  }

  Error apply(const ELFRelocationRef &relocation, uint64_t place) {
    const SymbolRef symbol = *relocation.getSymbol();
    const uint64_t type = relocation.getType();
    const bool throughSlot = type == ELF::R_X86_64_GOTPCREL || type == ELF::R_X86_64_GOTPCRELX ||
                             type == ELF::R_X86_64_REX_GOTPCRELX || type == ELF::R_X86_64_GOTTPOFF;
    const StringRef name = cantFail(symbol.getName());
    const bool imported = cantFail(symbol.getFlags()) & SymbolRef::SF_Undefined;
    if (type == ELF::R_X86_64_64) {
      relocations.push_back(
          {uint32_t(place), imported ? uint32_t(imports.lookup(name)) : jit::Relocation::kImage});
      support::endian::write64le(&code[place], (imported ? 0 : addressOf(symbol)) +
                                                   cantFail(relocation.getAddend()));
      return Error::success();
    }
    uint64_t target = 0;
    if (imported && throughSlot)
      target = slots + imports.lookup(name) * kSlotBytes;
    else if (imported && type == ELF::R_X86_64_PLT32)
      target = jumps + imports.lookup(name) * kJump.size();
    else if (!imported && (type == ELF::R_X86_64_PC32 || type == ELF::R_X86_64_PLT32))
      target = addressOf(symbol);
    else
      return createStringError("its code needs a relocation of type " + Twine(type) + " for '" +
                               name + "'");
    support::endian::write32le(&code[place], target + cantFail(relocation.getAddend()) - place);
    return Error::success();
  }

  const ELF64LEObjectFile &object;
  std::string code;
  DenseMap<uint64_t, uint64_t> starts; ///< The offset of each section, by section index.
  MapVector<StringRef, uint64_t> imports;
  std::vector<jit::Relocation> relocations;
  uint64_t slots = 0, jumps = 0;
};

} // namespace

Expected<std::string> linkImage(StringRef object, StringRef entryName, jit::ImageHeader header) {
  Expected<ELF64LEObjectFile> file = ELF64LEObjectFile::create(MemoryBufferRef(object, ""));
  if (!file)
    return file.takeError();
  return Linker(*file).link(entryName, header);
}

} // namespace cucc::codegen
