// A batch costs one switch for each lane on fibers, and unpacks each factor once, however many
// operations it has. So an operation sinks down to the next one, and takes the arithmetic on its
// results with it:
//
//   d0 = multiply(a, b0)             s0 = load(p)
//   s0 = load(p)                     d0 = multiply(a, b0)
//   x0 = d0 * s0             =>      d1 = multiply(a, b1)
//   d1 = multiply(a, b1)             x0 = d0 * s0
//
// An operation also makes the lanes of a warp meet, which programs rely on. So it never sinks past
// a store, nor past a load unless the lanes have already met since the last store.

#include "codegen/matrix/FormBatches.h"

#include "codegen/ir/Editing.h"
#include "codegen/ir/Vectors.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/IntrinsicInst.h>

using namespace llvm;

namespace cucc::codegen {
namespace {

/// Gives `call` one extraction for each result that is used, as its only users.
MatrixOperation separateResults(CallInst &call) {
  MatrixOperation operation{&call};
  const SmallVector<Use *> uses(make_pointer_range(call.uses()));
  IRBuilder<> builder(call.getNextNode());
  auto result = [&](unsigned index) -> Value * {
    Instruction *&word = operation.results[index];
    if (!word)
      word = ExtractElementInst::Create(&call, builder.getInt64(index), "",
                                        std::next(call.getIterator()));
    return word;
  };
  Value *whole = nullptr;
  SmallVector<std::pair<Instruction *, Value *>> extractions;
  for (Use *use : uses) {
    auto *extraction = dyn_cast<ExtractElementInst>(use->getUser());
    auto *index = extraction ? dyn_cast<ConstantInt>(extraction->getIndexOperand()) : nullptr;
    if (index && index->getValue().ult(matrix::kResults)) {
      extractions.emplace_back(extraction, result(index->getZExtValue()));
      continue;
    }
    if (!whole)
      whole = makeFromParts(builder, call.getType(), result);
    use->set(whole);
  }
  for (const auto &[extraction, word] : extractions)
    replaceAndErase(*extraction, word);
  return operation;
}

class Scheduler {
public:
  explicit Scheduler(SmallVectorImpl<MatrixBatch> &batches) : batches(batches) {}

  void visit(Instruction &instruction, const MatrixOperation *operation) {
    if (operation)
      return add(*operation);
    const bool depends = any_of(instruction.operands(),
                                [&](Value *operand) { return dependents.contains(operand); });
    const auto *call = dyn_cast<CallInst>(&instruction);
    if (isa<NoAliasScopeDeclInst>(instruction))
      return;
    if (instruction.mayHaveSideEffects() || instruction.isTerminator() ||
        (call && call->isConvergent())) {
      finish();
      lanesHaveMet = hasProperty(primitiveOf(&instruction), Property::BlockBarrier);
    } else if (instruction.mayReadFromMemory()) {
      if (depends || !lanesHaveMet)
        finish();
    } else if (depends) {
      dependents.insert(&instruction);
    }
  }

private:
  void add(const MatrixOperation &operation) {
    const bool needsArithmetic = any_of(seq(operation.operandCount()), [&](unsigned index) {
      auto *operand = dyn_cast<Instruction>(operation.operand(index));
      return dependents.contains(operand) && !MatrixOperation::is(operand->getOperand(0));
    });
    if (needsArithmetic || batch.size() == kMaxBatchSize)
      finish();
    batch.push_back(operation);
    dependents.insert(operation.call);
  }

  void finish() {
    if (batch.empty())
      return;
    CallInst *last = batch.back().call;
    const auto early = filter_to_vector(map_range(dependents, CastTo<Instruction>),
                                        [&](Instruction *each) { return each->comesBefore(last); });
    const BasicBlock::iterator next = std::next(last->getIterator());
    for (Instruction *each : early)
      each->moveBefore(MatrixOperation::is(each) ? last->getIterator() : next);
    batches.push_back(std::exchange(batch, {}));
    dependents.clear();
    lanesHaveMet = true;
  }

  SmallVectorImpl<MatrixBatch> &batches;
  MatrixBatch batch;
  SetVector<Value *> dependents; ///< The batch's operations, and what is computed from them.
  bool lanesHaveMet = false;
};

} // namespace

SmallVector<MatrixBatch> formBatches(Function &function) {
  DenseMap<Instruction *, MatrixOperation> operations;
  SetVector<BasicBlock *> blocks;
  for (CallInst *call : callsWith(Property::OnMatrices, function)) {
    operations.try_emplace(call, separateResults(*call));
    blocks.insert(call->getParent());
  }
  SmallVector<MatrixBatch> batches;
  for (BasicBlock *block : blocks) {
    Scheduler scheduler(batches);
    for (Instruction *instruction : to_vector(make_pointer_range(*block))) {
      const auto operation = operations.find(instruction);
      scheduler.visit(*instruction, operation == operations.end() ? nullptr : &operation->second);
    }
  }
  return batches;
}

} // namespace cucc::codegen
