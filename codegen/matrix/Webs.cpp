// A warp's accumulators are far too many for a CPU's registers, and only matrix operations touch
// them until the end of a kernel. So an accumulator stays in one slot for its whole life, and is
// neither copied for each batch nor saved at each barrier.
//
// This is the coalescing of a register allocator. A phi is joined with the words that flow into it,
// and a product's result with its addend. If one word of such a web would overwrite another that is
// still needed, the web falls apart into single results, and its phis stay ordinary values.

#include "codegen/matrix/Webs.h"

#include "codegen/ir/Editing.h"

#include <llvm/ADT/EquivalenceClasses.h>
#include <llvm/ADT/SetVector.h>
#include <llvm/IR/CFG.h>

using namespace llvm;

namespace cucc::codegen {
namespace {

/// The instruction that writes `word` to its slot.
Instruction *writerOf(Instruction *word) {
  return isa<PHINode>(word) ? word : cast<Instruction>(word->getOperand(0));
}

/// Whether each use of each of `words` comes before any other of them is written.
bool canShareSlot(ArrayRef<Instruction *> words) {
  DenseMap<BasicBlock *, SmallVector<Instruction *, 2>> writersIn;
  for (Instruction *writer : map_range(words, writerOf)) {
    SmallVector<Instruction *, 2> &others = writersIn[writer->getParent()];
    if (is_contained(others, writer) || (isa<PHINode>(writer) && any_of(others, IsaPred<PHINode>)))
      return false;
    others.push_back(writer);
  }
  auto lastWriterBefore = [&](Instruction *point) {
    Instruction *last = nullptr;
    if (const auto writers = writersIn.find(point->getParent()); writers != writersIn.end())
      for (Instruction *writer : writers->second)
        if (writer->comesBefore(point) && (!last || last->comesBefore(writer)))
          last = writer;
    return last;
  };
  for (Instruction *word : words) {
    auto pending = map_to_vector(usesOfWord(*word), [](Use *use) { return pointOf(*use); });
    SmallPtrSet<BasicBlock *, 16> seen;
    while (!pending.empty()) {
      Instruction *point = pending.pop_back_val();
      if (Instruction *last = lastWriterBefore(point)) {
        if (last != writerOf(word))
          return false;
        continue;
      }
      for (BasicBlock *from : predecessors(point->getParent()))
        if (seen.insert(from).second)
          pending.push_back(from->getTerminator());
    }
  }
  return true;
}

SmallVector<Web, 0> joinWords(ArrayRef<MatrixBatch> batches) {
  SetVector<Instruction *> words;
  for (const MatrixBatch &batch : batches)
    for (const MatrixOperation &operation : batch)
      words.insert_range(make_filter_range(operation.results, std::identity()));
  EquivalenceClasses<Instruction *> classes;
  for (size_t next = 0; next < words.size(); ++next) {
    classes.insert(words[next]);
    for (Use *use : usesOfWord(*words[next]))
      if (auto *phi = dyn_cast<PHINode>(use->getUser())) {
        words.insert(phi);
        classes.unionSets(words[next], phi);
      }
  }
  for (const MatrixBatch &batch : batches)
    for (const MatrixOperation &operation : batch) {
      if (operation.bits() & matrix::kLoads)
        continue;
      for (const auto &[index, result] : enumerate(operation.results))
        if (auto *addend = dyn_cast<Instruction>(operation.operand(matrix::kFirstAddend + index));
            result && words.contains(addend))
          classes.unionSets(addend, result);
    }
  MapVector<Instruction *, Web> webs;
  for (Instruction *word : words)
    webs[classes.getLeaderValue(word)].words.push_back(word);
  return to_vector<0>(make_second_range(webs));
}

} // namespace

SmallVector<Use *> usesOfWord(Value &word) {
  SmallVector<Use *> uses;
  for (Use &use : word.uses())
    if (isa<BitCastInst>(use.getUser()))
      uses.append(usesOfWord(*use.getUser()));
    else
      uses.push_back(&use);
  return uses;
}

SmallVector<Web, 0> findWebs(ArrayRef<MatrixBatch> batches, unsigned maxLasting) {
  DenseMap<Value *, const MatrixBatch *> batchOf;
  for (const MatrixBatch &batch : batches)
    for (const MatrixOperation &operation : batch)
      batchOf[operation.call] = &batch;
  auto outlivesItsBatch = [&](Instruction *word) {
    return isa<PHINode>(word) || any_of(usesOfWord(*word), [&](Use *use) {
             const MatrixBatch *reader = batchOf.lookup(use->getUser());
             return reader && reader != batchOf.lookup(writerOf(word));
           });
  };

  SmallVector<Web, 0> webs;
  auto add = [&](ArrayRef<Instruction *> words, bool lasts) {
    webs.push_back({SmallVector<Instruction *, 2>(words), lasts});
    maxLasting -= lasts;
  };
  SmallVector<Instruction *> singles;
  for (const Web &web : joinWords(batches)) {
    const bool lasts = any_of(web.words, outlivesItsBatch);
    if (web.words.size() > 1 && (maxLasting || !lasts) && canShareSlot(web.words))
      add(web.words, lasts);
    else
      copy_if(web.words, std::back_inserter(singles), std::not_fn(IsaPred<PHINode>));
  }
  for (Instruction *word : singles)
    add(word, maxLasting && outlivesItsBatch(word));
  return webs;
}

} // namespace cucc::codegen
