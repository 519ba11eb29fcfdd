// A SimdKernel as LLVM's textual IR, for tests, dumps and --keep. All that the kernel knows beyond
// its module is written as attributes, which no pass ever sees:
//
//   define void @f(i32 %rank, i32 "cucc.role"="block-x" %block, ptr "cucc.offset"="8" %p)
//       "cucc.ranks"="256" "cucc.width"="16" "cucc.variant"="edge" "cucc.reuses-locals"
//       "cucc.row-threads"="5" "cucc.row-ranks"="8" "cucc.compact"
//
// A function is a region if it has "cucc.ranks". Its first parameter is the rank, and any other
// parameter without a role is an argument of the kernel.

#include "codegen/simd/kernel/SimdKernel.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Transforms/Utils/Cloning.h>

using namespace llvm;

namespace cucc::codegen {
namespace {

// Both lists are in the order of their enumerations.
constexpr StringLiteral kRoles[] = {"rank",     "context",  "block-x",  "block-y",
                                    "block-z",  "grid-x",   "grid-y",   "grid-z",
                                    "argument", "state-in", "state-out"};
constexpr StringLiteral kVariants[] = {"general", "edge", "short-loop"};

/// Removes the attribute `name` from a function or a parameter, and returns its value.
std::optional<StringRef> take(Function &function, StringRef name,
                              unsigned index = AttributeList::FunctionIndex) {
  const Attribute attribute = function.getAttributeAtIndex(index, name);
  function.removeAttributeAtIndex(index, name);
  return attribute.isValid() ? std::optional(attribute.getValueAsString()) : std::nullopt;
}

unsigned asNumber(std::optional<StringRef> text) {
  unsigned number = 0;
  if (text && !to_integer(*text, number))
    reportFatalUsageError("'" + *text + "' is not a number");
  return number;
}

template <class Enum>
Enum asEnum(std::optional<StringRef> text, ArrayRef<StringLiteral> names, Enum otherwise) {
  if (text && !is_contained(names, *text))
    reportFatalUsageError("'" + *text + "' is none of: " + join(names, ", "));
  return text ? Enum(find(names, *text) - names.begin()) : otherwise;
}

Region readRegion(Function &function) {
  Region region{&function, {}, asNumber(take(function, "cucc.ranks"))};
  for (const Argument &parameter : function.args()) {
    const unsigned index = AttributeList::FirstArgIndex + parameter.getArgNo();
    const Role usual = region.parameters.empty() ? Role::Rank : Role::Argument;
    region.parameters.push_back({asEnum(take(function, "cucc.role", index), kRoles, usual),
                                 asNumber(take(function, "cucc.offset", index))});
  }
  if (const unsigned ranks = asNumber(take(function, "cucc.row-ranks")))
    region.padding = {asNumber(take(function, "cucc.row-threads")), ranks};
  region.width = asNumber(take(function, "cucc.width"));
  region.variant = asEnum(take(function, "cucc.variant"), kVariants, Region::Variant::General);
  region.reusesLocals = take(function, "cucc.reuses-locals").has_value();
  region.isCompact = take(function, "cucc.compact").has_value();
  return region;
}

void writeNumber(Function &function, StringRef name, uint64_t number) {
  if (number)
    function.addFnAttr(name, utostr(number));
}

void writeRegion(const Region &region, Function &function) {
  for (const auto &[parameter, about] : zip(function.args(), region.parameters)) {
    LLVMContext &context = function.getContext();
    if (about.role != Role::Rank && about.role != Role::Argument)
      parameter.addAttr(Attribute::get(context, "cucc.role", kRoles[size_t(about.role)]));
    if (about.offset)
      parameter.addAttr(Attribute::get(context, "cucc.offset", utostr(about.offset)));
  }
  writeNumber(function, "cucc.ranks", region.rankCount);
  if (region.padding) {
    writeNumber(function, "cucc.row-threads", region.padding->threads);
    writeNumber(function, "cucc.row-ranks", region.padding->ranks);
  }
  writeNumber(function, "cucc.width", region.width);
  if (region.variant != Region::Variant::General)
    function.addFnAttr("cucc.variant", kVariants[size_t(region.variant)]);
  if (region.reusesLocals)
    function.addFnAttr("cucc.reuses-locals");
  if (region.isCompact)
    function.addFnAttr("cucc.compact");
}

} // namespace

SimdKernel SimdKernel::fromTextForm(std::unique_ptr<Module> module, SimdOptions options) {
  SimdKernel kernel(std::move(module), std::move(options));
  for (Function &function : kernel.module())
    if (function.hasFnAttribute("cucc.ranks"))
      kernel.add(readRegion(function));
  if (Function *entry = kernel.module().getFunction(kEntryName)) {
    kernel.dynamicSharedOffset = asNumber(take(*entry, "cucc.dynamic-shared-offset"));
    // Only tests pass options as attributes, so print() does not write them.
    kernel.options.allowance = asNumber(take(*entry, "cucc.allowance"));
    auto &[fixedWords, disjointPointers, words] = kernel.options.guarantees;
    fixedWords = asNumber(take(*entry, "cucc.guarantees.fixed-words"));
    disjointPointers = asNumber(take(*entry, "cucc.guarantees.disjoint-pointers"));
    for (const auto &[index, word] : enumerate(words))
      word = asNumber(take(*entry, "cucc.guarantees.word" + utostr(index)));
  }
  return kernel;
}

void SimdKernel::print(raw_ostream &stream) {
  ValueToValueMapTy copies;
  std::unique_ptr<Module> copy = CloneModule(module(), copies);
  for (const Region &region : regions())
    writeRegion(region, *cast<Function>(copies[region.code]));
  if (Function *entry = copy->getFunction(kEntryName)) {
    writeNumber(*entry, "cucc.dynamic-shared-offset", dynamicSharedOffset);
    // No pass needs the following attributes, so fromTextForm does not read them back.
    writeNumber(*entry, "cucc.scratch-bytes", scratchBytes);
    writeNumber(*entry, "cucc.candidates.any-value", candidates.anyValue);
    writeNumber(*entry, "cucc.candidates.small-value", candidates.smallValue);
    writeNumber(*entry, "cucc.candidates.disjoint-pointers", candidates.disjointPointers);
    writeNumber(*entry, "cucc.updated-pointers", updatedPointers);
    writeNumber(*entry, "cucc.restarts-at-waits", restartsAtWaits);
    if (!remark.empty())
      entry->addFnAttr("cucc.remark", remark);
  }
  stream << *copy;
}

} // namespace cucc::codegen
