#include "compiler/MissingFunctions.h"

#include "codegen/ir/PortableIr.h"
#include "codegen/ir/Primitives.h"
#include "codegen/simd/Vectorise.h"
#include "codegen/target/Target.h"
#include "compiler/DeviceLink.h"
#include "compiler/Messages.h"
#include "cudafe/support/OptionalSymbols.h"
#include "cudafe/support/WriteFile.h"

#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/Object/Archive.h>
#include <llvm/Object/ArchiveWriter.h>
#include <llvm/Object/ObjectFile.h>

#include <set>

using namespace llvm;

namespace cucc::driver {
namespace {

using Names = std::set<std::string>;

/// A function is settled if an object defines it, or needs a real definition.
struct Symbols {
  Names optional, settled;
};

/// Skips what it cannot read. The host's linker reports such an input, if it needs it.
void read(object::Binary &binary, Symbols &symbols) {
  if (auto *archive = dyn_cast<object::Archive>(&binary)) {
    Error damage = Error::success();
    for (const object::Archive::Child &child : archive->children(damage))
      if (auto member = expectedToOptional(child.getAsBinary()))
        read(**member, symbols);
    consumeError(std::move(damage));
  } else if (auto *file = dyn_cast<object::ObjectFile>(&binary)) {
    Names optional, mentioned;
    for (const object::SymbolRef &symbol : file->symbols()) {
      StringRef name = expectedToOptional(symbol.getName()).value_or("");
      if (name.consume_front(cudafe::kOptionalSymbolPrefix))
        optional.insert(name.str());
      else if (name.starts_with(codegen::kDeviceSymbolPrefix) &&
               expectedToOptional(symbol.getFlags()).value_or(0) & object::SymbolRef::SF_Global)
        mentioned.insert(name.str());
    }
    std::ranges::set_difference(mentioned, optional,
                                std::inserter(symbols.settled, symbols.settled.end()));
    symbols.optional.merge(optional);
  }
}

std::vector<std::string> findMissing(const Strings &inputs) {
  Symbols symbols;
  for (const std::string &input : inputs)
    if (auto binary = expectedToOptional(object::createBinary(input)))
      read(*binary->getBinary(), symbols);
  std::vector<std::string> missing;
  for (const std::string &name : symbols.optional)
    if (!symbols.settled.contains(name) && name.starts_with(codegen::kDeviceSymbolPrefix))
      missing.push_back(name);
  return missing;
}

/// Returns an object that defines each of `names` as a failed assertion.
SmallString<0> defineAsFailures(ArrayRef<std::string> names, codegen::Target &target) {
  LLVMContext context;
  Module module("missing functions", context);
  codegen::setHostTriple(module);
  IRBuilder<> builder(context);
  for (const std::string &name : names) {
    Function *function = Function::Create(FunctionType::get(builder.getVoidTy(), false),
                                          GlobalValue::WeakAnyLinkage, name, module);
    builder.SetInsertPoint(BasicBlock::Create(context, "", function));
    callPrimitive(builder, codegen::Primitive::AssertFail,
                  {builder.CreateGlobalString("a device function that runs is defined"),
                   builder.CreateGlobalString(""), builder.getInt32(0),
                   builder.CreateGlobalString(demangle(codegen::sourceName(*function)))});
    builder.CreateUnreachable();
  }
  return codegen::emitMachineCode(module, target, CodeGenFileType::ObjectFile);
}

Error writeMissingFunctions(const Strings &inputs, const std::string &output, Packaging packaging) {
  Expected<std::unique_ptr<codegen::Target>> target = codegen::Target::create("");
  if (!target)
    return target.takeError();
  const std::vector<std::string> missing = findMissing(inputs);
  if (packaging == Packaging::Object)
    return cudafe::writeFile(output, defineAsFailures(missing, **target));
  std::vector<NewArchiveMember> members(missing.size());
  for (auto [member, name] : zip(members, missing)) {
    member.Buf = MemoryBuffer::getMemBufferCopy(defineAsFailures(name, **target));
    member.MemberName = "missing.o";
  }
  return writeArchive(output, members, SymtabWritingMode::NormalSymtab, object::Archive::K_GNU,
                      /*Deterministic=*/true, /*Thin=*/false);
}

} // namespace

bool mayHaveOptionalFunctions(const std::string &file) {
  return fileContains(file, cudafe::kOptionalSymbolPrefix);
}

Step makeMissingFunctionsStep(const Strings &inputs, const std::string &output,
                              Packaging packaging) {
  Step step{{"device-link"}, nullptr, {output}};
  append_range(step.command, inputs);
  append_range(step.command, Strings{"-o", output});
  step.work = [=] { return succeeded(writeMissingFunctions(inputs, output, packaging)); };
  return step;
}

} // namespace cucc::driver
