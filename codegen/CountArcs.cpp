// Instruments code for --coverage by counting the arcs of its control-flow graph. LLVM has a pass
// for this, but it writes GCC 11's format and needs Clang's library, while the rest of a program is
// counted by g++ and linked with libgcov.
//
// gcov could infer some counts from the others, but that goes wrong when a thread traps or exits.
// So every arc has a counter, and a block with a single arc counts it on entry.

#include "codegen/CountArcs.h"

#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/Support/Path.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/ModuleUtils.h>

using namespace llvm;

namespace cucc::codegen {

constexpr unsigned kExitBlock = 1;

/// Returns the source path of `function`, either absolute or relative to the compiler's working
/// directory.
static std::string pathOf(const DISubprogram &function) {
  SmallString<128> path = function.getFilename();
  if (function.getDirectory() != function.getUnit()->getDirectory())
    sys::path::make_absolute(function.getDirectory(), path);
  return path.str().str();
}

static std::vector<unsigned> linesOf(const BasicBlock &block, const DISubprogram &function) {
  std::vector<unsigned> lines;
  for (const Instruction &instruction : block) {
    const DILocation *at = instruction.getDebugLoc();
    if (at && at->getLine() && !at->isImplicitCode() && at->getFile() == function.getFile() &&
        !is_contained(lines, at->getLine()))
      lines.push_back(at->getLine());
  }
  return lines;
}

/// Describes the control flow of `function`. For each arc, appends to `places` a block that runs as
/// often as the arc is taken.
static CountedFunction describe(Function &function, std::vector<BasicBlock *> &places) {
  const DISubprogram &source = *function.getSubprogram();
  const StringRef linkageName = source.getLinkageName();
  CountedFunction counted{(linkageName.empty() ? function.getName() : linkageName).str(),
                          pathOf(source),
                          source.getLine(),
                          source.isArtificial(),
                          {{{kExitBlock + 1}, {}}, {}}};
  MapVector<BasicBlock *, unsigned> numbers;
  for (BasicBlock &block : function) {
    numbers[&block] = counted.blocks.size();
    counted.blocks.push_back({{}, linesOf(block, source)});
  }
  std::vector<unsigned> &opening = counted.blocks[kExitBlock + 1].lines;
  if (!is_contained(opening, counted.line))
    opening.insert(opening.begin(), counted.line);
  places.push_back(&function.getEntryBlock());

  // The targets are recorded first, since splitting an arc hides where it led.
  std::vector<SmallSetVector<BasicBlock *, 2>> targets;
  for (BasicBlock &block : function)
    targets.emplace_back(succ_begin(&block), succ_end(&block));
  for (const auto &[entry, successors] : zip(numbers, targets)) {
    const auto [block, number] = entry;
    // An exception is not a branch in the source, so an unwind edge gets no arc. Only the handler's
    // code is counted.
    if (isa<InvokeInst, IndirectBrInst, CallBrInst>(block->getTerminator()) ||
        successors.size() < 2) {
      counted.blocks[number].successors = {successors.empty() ? kExitBlock
                                                              : numbers[successors[0]]};
      places.push_back(block);
      continue;
    }
    for (BasicBlock *successor : successors) {
      counted.blocks[number].successors.push_back(numbers.lookup(successor));
      places.push_back(successor->getUniquePredecessor()
                           ? successor
                           : SplitBlockPredecessors(successor, block, ""));
    }
  }
  // Each exception handler gets its incoming arc from an artificial block, rather than from the
  // function's entry.
  for (const auto &[block, number] : numbers)
    if (block->isEHPad()) {
      counted.blocks.push_back({{number}, {}});
      places.push_back(block);
    }
  return counted;
}

CountedModule countArcs(Module &module, const CountingOptions &options) {
  CountedModule counted{options.counters, {}};
  std::vector<BasicBlock *> places;
  for (Function &function : module)
    if (const DISubprogram *source = function.getSubprogram();
        source && source->getLine() && !function.isDeclarationForLinker() &&
        !function.hasFnAttribute(Attribute::NoProfile) &&
        !function.hasFnAttribute(Attribute::Naked) &&
        !pathOf(*source).starts_with(options.skippedFolder))
      counted.functions.push_back(describe(function, places));

  IRBuilder<> builder(module.getContext());
  auto *type = ArrayType::get(builder.getInt64Ty(), places.size());
  auto *counters = new GlobalVariable(module, type, false, GlobalValue::InternalLinkage,
                                      Constant::getNullValue(type), options.counters);
  // Nothing reads the counters until the optimiser has finished, so it would remove them.
  appendToCompilerUsed(module, counters);
  for (const auto [index, block] : enumerate(places)) {
    builder.SetInsertPoint(block->isEntryBlock() ? block->getFirstNonPHIOrDbgOrAlloca()
                                                 : block->getFirstInsertionPt());
    Value *counter = builder.CreateConstInBoundsGEP2_64(type, counters, 0, index);
    if (options.isAtomic)
      builder.CreateAtomicRMW(AtomicRMWInst::Add, counter, builder.getInt64(1), Align(8),
                              AtomicOrdering::Monotonic);
    else
      builder.CreateStore(
          builder.CreateAdd(builder.CreateLoad(builder.getInt64Ty(), counter), builder.getInt64(1)),
          counter);
  }
  return counted;
}

} // namespace cucc::codegen
