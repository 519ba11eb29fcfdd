// An operand that the thread computed is stored to a temporary slot before its batch, and a result
// that the thread needs is loaded after it. Words that only pass from one operation to the next
// stay in their slots, and so do the phis between them:
//
//   loop:                                          store 0, slot 1
//     c = phi(0, d)                              loop:
//     a = load_matrices(p)              =>         store p, slot 2
//     d = multiply_matrices(a, a, c)               run({4 = load(2)}, {1 = multiply(4, 4, 1)})
//   store d, out                                 store (load slot 1), out

#include "codegen/matrix/MatrixLowering.h"

#include "codegen/ir/Editing.h"
#include "codegen/matrix/FormBatches.h"

#include <llvm/Transforms/Utils/BasicBlockUtils.h>

#include <map>

using namespace llvm;

namespace cucc::codegen {
namespace {

using namespace matrix;

/// The slot of the results that nothing uses.
constexpr Slot kUnused = 0;
static_assert(1 + kMaxBatchSize * (kOperands + kResults) <= kSlots / 2);

/// Numbers the different factors of a batch, from 1.
class FactorNumbers {
public:
  uint8_t numberOf(const MatrixOperation &operation, unsigned first, unsigned end) {
    const auto words =
        map_to_vector(seq(first, end), [&](unsigned i) { return operation.operand(i); });
    return numbers.try_emplace({operation.bits(), words}, numbers.size() + 1).first->second;
  }

private:
  std::map<std::pair<uint32_t, SmallVector<Value *>>, uint8_t> numbers;
};

Value *loadWord(IRBuilder<> &builder, Type *type, Value *address) {
  return builder.CreateBitCast(builder.CreateLoad(builder.getInt32Ty(), address), type);
}

void storeWord(IRBuilder<> &builder, Value *word, Value *address) {
  builder.CreateStore(builder.CreateBitCast(word, builder.getInt32Ty()), address);
}

/// Erases `instruction`, with the bit casts of it that are left.
void eraseWord(Instruction &instruction) {
  for (User *user : to_vector(instruction.users()))
    if (auto *cast = dyn_cast<BitCastInst>(user))
      eraseWord(*cast);
  replaceAndErase(instruction, PoisonValue::get(instruction.getType()));
}

} // namespace

MatrixLowering::MatrixLowering(Function &function)
    : batches(formBatches(function)), webs(findWebs(batches, kSlots / 2)) {
  for (const Web &web : webs) {
    for (Instruction *word : web.words)
      webOf[word] = &web;
    if (web.lasts)
      slotOf[&web] = 2 * lastingSlots++ + 1;
  }
  for (const MatrixBatch &batch : batches)
    programs.push_back(assemble(batch));
}

MatrixLowering::Program MatrixLowering::assemble(const MatrixBatch &batch) {
  Program program;
  unsigned temporaries = 1;
  DenseMap<Value *, Slot> present; // The words that the batch has read or written so far.
  FactorNumbers ofA, ofB;
  for (const auto &[position, operation] : enumerate(batch)) {
    Step &step = program.steps.emplace_back();
    step.operation = operation.bits();
    for (const unsigned index : seq(operation.operandCount())) {
      Value *word = operation.operand(index);
      const auto [slot, isNew] = present.try_emplace(word);
      if (isNew) {
        const Web *web = webOf.lookup(word);
        slot->second = web && web->lasts ? slotOf.at(web) : 2 * temporaries++;
        if (!web || !web->lasts)
          program.stored.emplace_back(position, index);
        step.fetchedOperands |= 1 << index;
      }
      step.operands[index] = slot->second;
    }
    if (!(step.operation & kLoads)) {
      step.numberOfA = ofA.numberOf(operation, kFirstOfA, kFirstOfB);
      step.numberOfB = ofB.numberOf(operation, kFirstOfB, kFirstAddend);
    }
    fill(step.results, kUnused);
    for (const auto &[index, word] : enumerate(operation.results)) {
      if (!word)
        continue;
      const auto [slot, isNew] = slotOf.try_emplace(webOf.at(word), 2 * temporaries);
      temporaries += isNew;
      present[word] = step.results[index] = slot->second;
      const bool isNeededLater = any_of(usesOfWord(*word), [&](Use *use) {
        return !is_contained(map_range(batch, std::mem_fn(&MatrixOperation::call)), use->getUser());
      });
      step.returnedResults |= isNeededLater << index;
    }
  }
  program.steps.back().isLast = true;
  temporarySlots = std::max(temporarySlots, temporaries);
  return program;
}

void MatrixLowering::emitBatch(const MatrixBatch &batch, const Program &program,
                               const Engine &engine) {
  IRBuilder<> builder(batch.front().call);
  for (const auto &[position, index] : program.stored)
    storeWord(builder, batch[position].operand(index),
              engine.address(builder, program.steps[position].operands[index]));
  Constant *bytes = ConstantDataArray::get(
      builder.getContext(), ArrayRef(reinterpret_cast<const uint8_t *>(program.steps.data()),
                                     program.steps.size() * sizeof(Step)));
  auto *steps = new GlobalVariable(*batch.front().call->getModule(), bytes->getType(), true,
                                   GlobalValue::PrivateLinkage, bytes, "matrix_steps");
  steps->setAlignment(Align::Of<Step>());
  steps->setUnnamedAddr(GlobalValue::UnnamedAddr::Global);
  engine.run(builder, steps);
}

/// Loads the results in temporary slots as late as it can, so that they need no registers until
/// then. They last until the next call that may run another batch, in this warp or in another.
void MatrixLowering::loadTemporaries(const MatrixBatch &batch, const Engine &engine) {
  CallInst *last = batch.back().call;
  Instruction *limit = last->getNextNode();
  while (!limit->isTerminator() && !hasProperty(primitiveOf(limit), Property::Suspends))
    limit = limit->getNextNode();
  for (const MatrixOperation &operation : batch)
    for (Instruction *word : operation.results) {
      if (!word || webOf.at(word)->lasts)
        continue;
      SmallVector<Use *> uses = usesOfWord(*word);
      erase_if(uses, [&](Use *use) {
        Instruction *point = pointOf(*use);
        return point->getParent() == last->getParent() && !last->comesBefore(point);
      });
      if (uses.empty())
        continue;
      Instruction *first = limit;
      for (Use *use : uses)
        if (Instruction *point = pointOf(*use);
            point->getParent() == last->getParent() && point->comesBefore(first))
          first = point;
      IRBuilder<> builder(first);
      Value *value = loadWord(builder, builder.getInt32Ty(),
                              engine.address(builder, slotOf.at(webOf.at(word))));
      SmallDenseMap<Type *, Value *> casts;
      for (Use *use : uses) {
        Value *&cast = casts[use->get()->getType()];
        if (!cast)
          cast = builder.CreateBitCast(value, use->get()->getType());
        use->set(cast);
      }
    }
}

/// Makes the thread's own code read `word` from its lasting slot. If it is a phi, this also writes
/// the slot on each edge that brings a value from outside the web.
void MatrixLowering::bindToSlot(Instruction &word, const Engine &engine) {
  const Web *web = webOf.at(&word);
  for (Use *use : usesOfWord(word)) {
    User *user = use->getUser();
    if (MatrixOperation::is(user) || (isa<PHINode>(user) && webOf.lookup(user) == web))
      continue;
    IRBuilder<> builder(pointOf(*use));
    Value *value =
        loadWord(builder, use->get()->getType(), engine.address(builder, slotOf.at(web)));
    if (auto *phi = dyn_cast<PHINode>(user))
      phi->setIncomingValueForBlock(phi->getIncomingBlock(*use), value);
    else
      use->set(value);
  }
  auto *phi = dyn_cast<PHINode>(&word);
  if (!phi)
    return;
  for (BasicBlock *from : SetVector<BasicBlock *>(from_range, phi->blocks())) {
    Value *incoming = phi->getIncomingValueForBlock(from);
    if (isa<UndefValue>(incoming) || webOf.lookup(stripBitCasts(incoming)) == web)
      continue;
    if (from->getUniqueSuccessor() == nullptr)
      from = SplitBlockPredecessors(phi->getParent(), from, ".edge");
    IRBuilder<> builder(from->getTerminator());
    storeWord(builder, incoming, engine.address(builder, slotOf.at(web)));
  }
}

void MatrixLowering::emit(const Engine &engine) {
  for (const MatrixBatch &batch : batches)
    loadTemporaries(batch, engine);
  const auto lasting = make_filter_range(webs, std::mem_fn(&Web::lasts));
  for (const Web &web : lasting)
    for (Instruction *word : web.words)
      bindToSlot(*word, engine);
  for (const auto &[batch, program] : zip(batches, programs))
    emitBatch(batch, program, engine);

  for (const Web &web : webs)
    for (Instruction *word : web.words)
      eraseWord(*word);
  for (const MatrixBatch &batch : batches)
    for (const MatrixOperation &operation : batch)
      operation.call->eraseFromParent();
}

} // namespace cucc::codegen
