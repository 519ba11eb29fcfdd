// Writes the notes file that gcov reads, and builds the structures from which libgcov writes and
// merges the counts.

#include "codegen/Gcov.h"

#include "codegen/ir/Editing.h"
#include "codegen/ir/Globals.h"

#include <llvm/IR/IRBuilder.h>
#include <llvm/Support/EndianStream.h>
#include <llvm/Support/xxhash.h>
#include <llvm/Transforms/Utils/ModuleUtils.h>

using namespace llvm;

namespace cucc::codegen {
namespace {

enum Tag : uint32_t {
  kNotesFile = 0x67636e6f,
  kFunctionRecord = 0x01000000,
  kBlocksRecord = 0x01410000,
  kArcsRecord = 0x01430000,
  kLinesRecord = 0x01450000,
};

/// GCC uses this priority, so that the counts are written after the program's static destructors.
constexpr int kPriority = 100;

struct Words {
  std::string bytes;

  Words &operator<<(uint32_t word) {
    raw_string_ostream stream(bytes);
    support::endian::write(stream, word, endianness::native);
    return *this;
  }
  Words &operator<<(StringRef text) {
    (*this << uint32_t(text.size() + 1)).bytes.append(text).push_back(0);
    return *this;
  }
  void record(Tag tag, const Words &body) {
    (*this << tag << uint32_t(body.bytes.size())).bytes += body.bytes;
  }
};

/// Writes the records of one function. Its checksums are 0, because the stamp already covers the
/// whole unit.
void writeFunction(Words &notes, const CountedFunction &function, uint32_t identifier) {
  unsigned lastLine = function.line;
  for (const CountedFunction::Block &block : function.blocks)
    for (unsigned line : block.lines)
      lastLine = std::max(lastLine, line);
  notes.record(kFunctionRecord, Words() << identifier << 0u << 0u << function.name
                                        << function.isArtificial << function.file << function.line
                                        << 1u << lastLine << 1u);
  notes.record(kBlocksRecord, Words() << uint32_t(function.blocks.size()));
  for (const auto [number, block] : enumerate(function.blocks)) {
    Words arcs = Words() << uint32_t(number);
    Words lines = Words() << uint32_t(number) << 0u << function.file;
    for (unsigned successor : block.successors)
      arcs << successor << 0u;
    for (unsigned line : block.lines)
      lines << line;
    if (!block.successors.empty())
      notes.record(kArcsRecord, arcs);
    if (!block.lines.empty())
      notes.record(kLinesRecord, lines << 0u << 0u);
  }
}

uint32_t versionWord(VersionTuple gcc) {
  return ('A' + gcc.getMajor() / 10) << 24 | ('0' + gcc.getMajor() % 10) << 16 |
         ('0' + gcc.getMinor().value_or(0)) << 8 | '*';
}

/// How many kinds of counter libgcov has.
unsigned counterKinds(VersionTuple gcc) {
  return gcc.getMajor() < 14 ? 8 : gcc.getMajor() < 15 ? 9 : 10;
}

Function *defineCaller(Module &module, StringRef callee, ArrayRef<Value *> arguments) {
  IRBuilder<> builder(module.getContext());
  Function *caller =
      Function::createWithDefaultAttr(FunctionType::get(builder.getVoidTy(), false),
                                      GlobalValue::InternalLinkage, 0, "cucc." + callee, &module);
  builder.SetInsertPoint(BasicBlock::Create(module.getContext(), "", caller));
  callByName(builder, callee, builder.getVoidTy(), arguments);
  builder.CreateRetVoid();
  return caller;
}

} // namespace

std::string registerWithGcov(Module &module, const GcovUnit &unit) {
  IRBuilder<> builder(module.getContext());
  PointerType *pointer = builder.getPtrTy();
  Type *word = builder.getInt32Ty();
  auto *mergersType = ArrayType::get(pointer, counterKinds(unit.gcc));
  auto *infoType = StructType::get(word, pointer, word, word, pointer, mergersType, word, pointer);
  auto *info = new GlobalVariable(module, infoType, false, GlobalValue::PrivateLinkage, nullptr);

  Words records;
  SmallVector<Constant *> functions;
  for (const CountedModule &counted : unit.modules) {
    uint64_t firstCounter = 0;
    for (const CountedFunction &function : counted.functions) {
      const uint32_t identifier = functions.size() + 1;
      writeFunction(records, function, identifier);
      uint32_t arcs = 0;
      for (const CountedFunction::Block &block : function.blocks)
        arcs += block.successors.size();
      Constant *counters = ConstantExpr::getGetElementPtr(builder.getInt64Ty(),
                                                          module.getNamedGlobal(counted.counters),
                                                          builder.getInt64(firstCounter));
      firstCounter += arcs;
      functions.push_back(addConstant(
          module, ConstantStruct::getAnon(
                      {info, builder.getInt32(identifier), builder.getInt32(0), builder.getInt32(0),
                       ConstantStruct::getAnon({builder.getInt32(arcs), counters})})));
    }
  }

  const uint32_t stamp = xxh3_64bits(records.bytes);
  SmallVector<Constant *> mergers(mergersType->getNumElements(), Constant::getNullValue(pointer));
  mergers[0] = cast<Constant>(
      module.getOrInsertFunction("__gcov_merge_add", builder.getVoidTy(), pointer, word)
          .getCallee());
  info->setInitializer(ConstantStruct::get(
      infoType, builder.getInt32(versionWord(unit.gcc)), Constant::getNullValue(pointer),
      builder.getInt32(stamp), builder.getInt32(stamp),
      builder.CreateGlobalString(unit.dataFile, "", 0, &module),
      ConstantArray::get(mergersType, mergers), builder.getInt32(functions.size()),
      addTable(module, functions)));
  if (!functions.empty()) {
    appendToGlobalCtors(module, defineCaller(module, "__gcov_init", {info}), kPriority);
    appendToGlobalDtors(module, defineCaller(module, "__gcov_exit", {}), kPriority);
  }
  constexpr uint32_t kMarksUnexecutedBlocks = 1;
  return (Words() << kNotesFile << versionWord(unit.gcc) << stamp << 0u << unit.directory
                  << kMarksUnexecutedBlocks)
             .bytes +
         records.bytes;
}

} // namespace cucc::codegen
