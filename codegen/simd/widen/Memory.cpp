// Emits loads and stores as their AccessPlans say.
//
// An inactive lane never touches its own address, which may be invalid. It is masked, or it is sent
// to the address of an active lane, or to a dummy buffer.

#include "codegen/ir/Primitives.h"
#include "codegen/simd/kernel/Scratch.h"
#include "codegen/simd/widen/Address.h"
#include "codegen/simd/widen/LaneLoop.h"
#include "codegen/simd/widen/Routines.h"
#include "codegen/simd/widen/Transpose.h"
#include "codegen/simd/widen/WidenInstruction.h"
#include "codegen/simd/widen/Windows.h"

#include <llvm/Analysis/VectorUtils.h>
#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/SaveAndRestore.h>

using namespace llvm;

namespace cucc::codegen {
namespace {

using Method = AccessPlan::Method;
/// A vector of lanes for each field of an access.
using Fields = Values;

/// Emits one plan. It inherits the plan's Access in order to name its fields directly.
class AccessEmitter : private Access {
public:
  AccessEmitter(Gang &gang, const AccessPlan &plan)
      : Access(plan.access), gang(gang), builder(gang.builder), plan(plan),
        wideElement(gang.wideType(element)) {}

  /// Returns what a load reads. A store writes `stored`, and returns nothing.
  Fields emit(ArrayRef<Value *> stored = {}) const {
    if (!plan.runs)
      return plan.windowBytes ? byWindows() : byLanes(plan.method, stored);
    if (!hasBulkyRuns())
      return byRuns(RunStarts(gang, pointer, *plan.runs), stored);
    // A routine cannot redo the scalar arithmetic of a wrap test, so it tests each lane instead.
    if (plan.fallback)
      return withIndices(runsRoutine(), stored, [&](const AccessEmitter &inner, auto values) {
        return inner.byRuns(RunStarts(gang, *inner.passedAddress, pointer, *plan.runs), values);
      });
    RunStarts starts(gang, pointer, *plan.runs);
    const Values moved =
        map_to_vector(starts.pointers, [&](Value *p) { return advance(p, offset); });
    return inRoutine(runsRoutine(), moved, stored,
                     [&](AccessEmitter &inner, ArrayRef<Value *> pointers, auto values) {
                       starts.pointers.assign(pointers.begin(), pointers.end());
                       return inner.byRuns(starts, values);
                     });
  }

private:
  Fields byWindows() const {
    const Windows windows(gang, plan, indexedAddress());
    return gang.emitChoice(
        windows.holds, [&] { return windows.read(); },
        [&] {
          const SaveAndRestore rare(gang.isRare, gang.isRare || plan.table);
          return byLanes(*plan.fallback, {});
        });
  }

  // Accesses in routines.

  Routine routineFor(const Twine &method) const {
    return {formatv("{0} {1} x {2} align {3} {4}", isStore ? "store" : "load", fields, *element,
                    alignment.value(), method),
            MemoryEffects::argMemOnly(isStore ? ModRefInfo::ModRef : ModRefInfo::Ref)};
  }

  Routine runsRoutine() const {
    const Runs &runs = *plan.runs;
    return routineFor(formatv("{0}{1} from {2} at {3:$[ ]}", plan,
                              isBlockPrivate(pointer) ? " private" : "", runs.start,
                              make_range(runs.positions.begin(), runs.positions.end())));
  }

  /// Whether the runs take so much code that a compact region should share it.
  bool hasBulkyRuns() const {
    constexpr unsigned kLeastRegisters = 4;
    const Runs &runs = *plan.runs;
    const unsigned registers = divideCeil(runs.owners.size(), gang.target.lanesOf(bytes * 8));
    return gang.divergence.flow.region.isCompact && plan.method != Method::Broadcast &&
           (plan.method == Method::Shuffled || runs.length() < gang.width) &&
           gang.width / runs.length() * registers >= kLeastRegisters;
  }

  /// Calls `routine`. Its `body` gets an emitter whose addresses need no offset, and the routine's
  /// copies of `addressing` and `stored`.
  Fields inRoutine(
      const Routine &routine, ArrayRef<Value *> addressing, ArrayRef<Value *> stored,
      function_ref<Fields(AccessEmitter &, ArrayRef<Value *>, ArrayRef<Value *>)> body) const {
    return callRoutine(gang, routine, to_vector(concat<Value *const>(addressing, stored)),
                       [&](ArrayRef<Value *> parameters) {
                         AccessEmitter inner = *this;
                         inner.offset = 0;
                         inner.isInRoutine = true;
                         return body(inner, parameters.take_front(addressing.size()),
                                     parameters.take_back(stored.size()));
                       });
  }

  /// Like inRoutine, for a body that takes its addresses from `passedAddress`.
  Fields withIndices(Routine routine, ArrayRef<Value *> stored,
                     function_ref<Fields(const AccessEmitter &, ArrayRef<Value *>)> body) const {
    IndexedAddress address = indexedAddress();
    routine.name += formatv(" scale {0}", address.scale);
    Values addressing{address.indices};
    if (address.base)
      addressing.push_back(address.base);
    else
      routine.effects = MemoryEffects(routine.effects.getModRef());
    return inRoutine(routine, addressing, stored,
                     [&](AccessEmitter &inner, ArrayRef<Value *> parameters, auto values) {
                       address.indices = parameters.front();
                       address.base = address.base ? parameters.back() : nullptr;
                       inner.passedAddress = address;
                       return body(inner, values);
                     });
  }

  Fields eachField(function_ref<Value *(unsigned)> make) const {
    return map_to_vector(seq(fields), make);
  }

  /// The `count` lanes of each of `vectors` that start at `first`.
  Fields sliceAll(ArrayRef<Value *> vectors, unsigned first, unsigned count) const {
    return eachField([&](unsigned field) { return slice(builder, vectors[field], first, count); });
  }

  /// Loads the gang `count` lanes at a time. `loadFrom` receives the first lane of each group.
  Fields join(unsigned count, function_ref<Fields(unsigned)> loadFrom) const {
    const auto parts = map_to_vector(seq(gang.width / count),
                                     [&](unsigned part) { return loadFrom(part * count); });
    return eachField([&](unsigned field) {
      return concatenate(builder,
                         map_to_vector(parts, [&](const Fields &part) { return part[field]; }));
    });
  }

  Value *advance(Value *address, int64_t distance) const {
    return builder.CreatePtrAdd(address, builder.getInt64(distance));
  }

  Value *loadField(Value *address, unsigned field) const {
    return builder.CreateAlignedLoad(element, advance(address, field * bytes), alignment);
  }

  Value *dummy() const {
    // A routine does not know where scratch memory is.
    if (isInRoutine)
      return gang.variable(
          FixedVectorType::get(element, plan.runs ? plan.runs->owners.size() : fields));
    Module &module = *builder.GetInsertBlock()->getModule();
    if (GlobalVariable *existing = module.getNamedGlobal("dummy"))
      return existing;
    return createScratch(module, ArrayType::get(builder.getInt8Ty(), kPrivateMargin), "dummy");
  }

  // Accesses by runs. `lanes` is the mask of one run.

  Fields accessRuns(ArrayRef<Value *> starts, ArrayRef<Value *> stored) const {
    const unsigned length = runs->length();
    if (!isStore)
      return join(length, [&](unsigned lane) { return loadRun(lane, starts[lane / length]); });
    for (const auto &[index, start] : enumerate(starts))
      storeRun(index * length, start, stored);
    return {};
  }

  Fields byRuns(const RunStarts &starts, ArrayRef<Value *> stored) const {
    return gang.emitChoice(
        starts.holds, [&] { return accessRuns(starts.pointers, stored); },
        [&] {
          const SaveAndRestore rare(gang.isRare, gang.isRare || !plan.isDoubtful());
          if (!plan.brokenRuns)
            return byLanes(*plan.fallback, stored);
          return withIndices(routineFor(formatv("{0} in pieces", plan)), stored,
                             [](AccessEmitter inner, auto values) {
                               inner.runs = &*inner.plan.brokenRuns;
                               return inner.byPieces(values);
                             });
        });
  }

  Fields byPieces(ArrayRef<Value *> stored) const {
    const Piece first(gang, *passedAddress, *runs, /*fromLast=*/false),
        last(gang, *passedAddress, *runs, /*fromLast=*/true);
    const auto access = [&](const Piece &piece) {
      const SaveAndRestore masked(gang.mask, piece.lanes);
      return accessRuns(piece.pointers, stored);
    };
    const auto accessBoth = [&] {
      const Fields firsts = access(first), lasts = access(last);
      return isStore ? Fields() : eachField([&](unsigned field) {
        return gang.blend(first.lanes, firsts[field], lasts[field]);
      });
    };
    Value *strays = gang.activeWhere(builder.CreateNot(builder.CreateOr(first.lanes, last.lanes)));
    return gang.emitChoice(builder.CreateNot(gang.any(strays)), accessBoth,
                           [&] { return byLanes(*plan.fallback, stored); });
  }

  /// Returns `address`, or the dummy if the run has no active lane. A run that spans the whole gang
  /// always has an active lane, but a piece need not.
  Value *orDummy(Value *address, Value *lanes) const {
    if (isFull(lanes) || (runs == &*plan.runs && runs->length() == gang.width))
      return address;
    return builder.CreateSelect(gang.any(lanes), address, dummy());
  }

  /// Emits the mask of the span's elements to access. A load may also read the gaps between active
  /// lanes.
  Value *spanMask(Value *lanes) const {
    const Runs &runs = *this->runs;
    const unsigned readable = !isStore && isFull(lanes) ? runs.end : 0;
    const auto sources = map_to_vector(seq(runs.owners.size()), [&](size_t index) -> int {
      if (runs.owners[index] != Runs::kNoLane)
        return runs.owners[index];
      return index < readable ? 0 : runs.length();
    });
    return builder.CreateShuffleVector(lanes, Constant::getNullValue(lanes->getType()), sources);
  }

  Fields loadRun(unsigned firstLane, Value *start) const {
    const Runs &runs = *this->runs;
    Value *lanes = slice(builder, gang.mask, firstLane, runs.length());
    start = advance(start, offset + runs.start);
    if (plan.method == Method::Broadcast) {
      start = orDummy(start, lanes);
      return eachField([&](unsigned field) {
        return builder.CreateVectorSplat(runs.length(), loadField(start, field));
      });
    }
    Type *type = FixedVectorType::get(element, runs.owners.size());
    Value *used = spanMask(lanes), *span = nullptr;
    if (isFull(used) || runs.overruns) {
      span = builder.CreateAlignedLoad(type, orDummy(start, lanes), alignment);
    } else {
      // Without the freeze, LLVM 22 merges the load into a later select on the same mask, even past
      // a store.
      span = builder.CreateFreeze(
          builder.CreateMaskedLoad(type, start, alignment, used, Constant::getNullValue(type)));
    }
    return eachField([&](int field) {
      return builder.CreateShuffleVector(
          span, map_to_vector(runs.positions, [&](int position) { return position + field; }));
    });
  }

  void storeRun(unsigned firstLane, Value *start, ArrayRef<Value *> vectors) const {
    const Runs &runs = *this->runs;
    const int length = int(runs.length());
    const auto sources = map_to_vector(seq<int>(runs.owners.size()), [&](int index) {
      const int lane = runs.owners[index];
      return lane == Runs::kNoLane ? PoisonMaskElem
                                   : (index - runs.positions[lane]) * length + lane;
    });
    Value *span = builder.CreateShuffleVector(
        concatenate(builder, sliceAll(vectors, firstLane, length)), sources);
    Value *lanes = slice(builder, gang.mask, firstLane, length), *used = spanMask(lanes);
    start = advance(start, offset + runs.start);
    if (isFull(used)) {
      builder.CreateAlignedStore(span, start, alignment);
    } else if (runs.overruns) {
      start = orDummy(start, lanes);
      // The span may reach into the next variable, which LLVM assumes does not alias. If the load
      // were not volatile, LLVM could reuse an earlier value, and so undo a store to that variable.
      Value *old = builder.CreateFreeze(
          builder.CreateAlignedLoad(span->getType(), start, alignment, /*isVolatile=*/true));
      builder.CreateAlignedStore(builder.CreateSelect(used, span, old), start, alignment);
    } else {
      builder.CreateMaskedStore(span, start, alignment, used);
    }
  }

  // Accesses by lanes.

  IndexedAddress indexedAddress() const {
    IndexedAddress address = passedAddress ? *passedAddress : IndexedAddress(gang, pointer);
    if (address.base)
      address.base = advance(address.base, offset);
    else
      address.indices = builder.CreateAdd(
          address.indices, ConstantInt::getSigned(address.indices->getType(), offset));
    return address;
  }

  Value *addressVector() const {
    const IndexedAddress address = indexedAddress();
    return address.base || passedAddress ? address.at(builder, address.indices)
                                         : advance(gang.wide(pointer), offset);
  }

  Value *addressOf(unsigned lane) const { return advance(gang.lane(pointer, lane), offset); }

  /// Emits the address of each lane. An inactive lane gets one that is harmless.
  Values laneAddresses(IndexedAddress address) const {
    if (!isFull(gang.mask) && isStore) {
      Value *addresses =
          gang.blend(gang.mask, address.at(builder, address.indices), gang.splat(dummy()));
      address.base = nullptr;
      address.indices = builder.CreatePtrToInt(addresses, gang.wideType(builder.getInt64Ty()));
    } else if (!isFull(gang.mask)) {
      Value *valid = gang.extractViaMemory(address.indices, gang.firstActiveLane()).front();
      address.indices = gang.blend(gang.mask, address.indices, gang.splat(valid));
    }
    const auto lanes = map_to_vector(
        seq(gang.width), [&](unsigned lane) -> Value * { return builder.getInt32(lane); });
    return map_to_vector(gang.extractViaMemory(address.indices, lanes),
                         [&](Value *index) { return address.at(builder, index); });
  }

  Fields byLanes(Method method, ArrayRef<Value *> stored) const {
    if (method == Method::FewLanes)
      return byFewLanes(stored);
    if (method == Method::Gather && fields > 1)
      return gatherPacked();
    if (method == Method::Gather && !isStore)
      return {builder.CreateMaskedGather(wideElement, addressVector(), alignment, gang.mask,
                                         Constant::getNullValue(wideElement))};
    if (method == Method::Gather) {
      builder.CreateMaskedScatter(stored.front(), addressVector(), alignment, gang.mask);
      return {};
    }
    if (method == Method::Indexed)
      return withIndices(routineFor("indexed"), stored,
                         [&](const AccessEmitter &inner, auto values) {
                           return accessEach(inner.laneAddresses(*inner.passedAddress), values);
                         });
    const Shape shape = gang.divergence.shapeOf(pointer);
    const Values starts = map_to_vector(seq(gang.width / shape.run),
                                        [&](unsigned run) { return addressOf(run * shape.run); });
    return inRoutine(routineFor("stride " + Twine(shape.stride)), starts, stored,
                     [&](AccessEmitter &, ArrayRef<Value *> firsts, auto values) {
                       auto ofLane = [&](unsigned lane) {
                         return advance(firsts[lane / shape.run],
                                        shape.stride * (lane % shape.run));
                       };
                       return accessEach(map_to_vector(seq(gang.width), ofLane), values);
                     });
  }

  /// Gathers a word that holds all of each lane's fields. Its other bytes lie in the same aligned
  /// word as the lane's first byte, so they can be read.
  Fields gatherPacked() const {
    Type *words = gang.wideType(builder.getInt32Ty());
    Value *addresses = addressVector(), *before = Constant::getNullValue(words);
    if (const int64_t spare = 4 - bytes * fields) {
      before = builder.CreateBinaryIntrinsic(
          Intrinsic::umin, builder.CreateAnd(builder.CreatePtrToInt(addresses, words), 3),
          ConstantInt::get(words, spare));
      addresses = builder.CreatePtrAdd(addresses, builder.CreateNeg(before));
    }
    Value *packed =
        builder.CreateLShr(builder.CreateMaskedGather(words, addresses, Align(1), gang.mask,
                                                      Constant::getNullValue(words)),
                           builder.CreateShl(before, 3));
    return eachField([&](unsigned field) {
      return builder.CreateBitCast(
          builder.CreateTrunc(builder.CreateLShr(packed, 8 * bytes * field),
                              words->getWithNewBitWidth(8 * bytes)),
          wideElement);
    });
  }

  /// Loads one lane's fields, as a vector that is padded to a power of two.
  Value *loadFields(Value *address) const {
    const unsigned padded = PowerOf2Ceil(fields);
    if (plan.masksFields) {
      const auto used = map_to_vector(seq(padded), [&](unsigned field) -> Constant * {
        return builder.getInt1(field < fields);
      });
      return builder.CreateMaskedLoad(FixedVectorType::get(element, padded), address, alignment,
                                      ConstantVector::get(used));
    }
    return builder.CreateShuffleVector(
        builder.CreateAlignedLoad(FixedVectorType::get(element, fields), address, alignment),
        createSequentialMask(0, fields, padded - fields));
  }

  /// The number of lanes that are transposed at a time.
  unsigned transposedLanes() const {
    return std::clamp<unsigned>(gang.target.lanesOf(bytes * 8), PowerOf2Ceil(fields), gang.width);
  }

  Fields byFewLanes(ArrayRef<Value *> stored) const {
    if (!isStore)
      return eachField([&](unsigned field) {
        Value *vector = Constant::getNullValue(wideElement);
        for (const unsigned lane : plan.lanes)
          vector = builder.CreateInsertElement(vector, loadField(addressOf(lane), field), lane);
        return vector;
      });
    for (const unsigned lane : plan.lanes)
      for (const auto &[field, vector] : enumerate(stored))
        builder.CreateAlignedStore(getPart(builder, vector, lane),
                                   advance(addressOf(lane), field * bytes), alignment);
    return {};
  }

  Fields accessEach(ArrayRef<Value *> addresses, ArrayRef<Value *> stored) const {
    if (isStore) {
      const unsigned count = fields == 1 ? gang.width : transposedLanes();
      for (unsigned first = 0; first < gang.width; first += count)
        for (const auto &[lane, value] :
             enumerate(toLanes(builder, sliceAll(stored, first, count))))
          builder.CreateAlignedStore(value, addresses[first + lane], alignment);
      return {};
    }
    if (fields == 1)
      return {makeFromParts(builder, wideElement,
                            [&](unsigned lane) { return loadField(addresses[lane], 0); })};
    const auto lanes = map_to_vector(addresses, [&](Value *each) { return loadFields(each); });
    return join(transposedLanes(), [&](unsigned first) {
      return toFields(builder, ArrayRef(lanes).slice(first, transposedLanes()));
    });
  }

  Gang &gang;
  IRBuilder<> &builder;
  const AccessPlan &plan;
  Type *wideElement;
  const Runs *runs = plan.runs ? &*plan.runs : nullptr; ///< The runs that are being emitted.
  bool isInRoutine = false;
  std::optional<IndexedAddress> passedAddress; ///< In a routine, this stands for `pointer`.
};

/// Appends the vectors that the wide value `wide` is made of, in order.
void flatten(IRBuilder<> &builder, Value *wide, Fields &vectors) {
  if (wide->getType()->isVectorTy())
    return vectors.push_back(wide);
  for (const unsigned index : seq(partCount(wide->getType())))
    flatten(builder, getPart(builder, wide, index), vectors);
}

/// Builds a value of the wide `type` from the leading elements of `vectors`, and removes them from
/// the list.
Value *unflatten(IRBuilder<> &builder, Type *type, ArrayRef<Value *> &vectors) {
  if (type->isVectorTy())
    return vectors.consume_front();
  return makeFromParts(builder, type, [&](unsigned index) {
    return unflatten(builder, partType(type, index), vectors);
  });
}

Value *accessOnce(Gang &gang, Instruction &instruction) {
  if (auto *update = dyn_cast<AtomicRMWInst>(&instruction))
    return widenAtomicUpdate(gang, *update);
  if (auto *swap = dyn_cast<AtomicCmpXchgInst>(&instruction))
    return widenCompareAndSwap(gang, *swap);
  // When lanes store different values to one address, any of them may win.
  return gang.clone(instruction, [&](Value *operand) {
    if (gang.isUniform(operand) || isFull(gang.mask))
      return gang.lane(operand, 0);
    return gang.extract(gang.wide(operand), gang.firstActiveLane(), operand->getType());
  });
}

} // namespace

Value *widenAccess(Gang &gang, Instruction &instruction) {
  const auto plans =
      planAccess(instruction, dyn_cast<Constant>(gang.mask), gang.divergence, gang.target);
  if (plans.size() == 1 && plans.front().method == Method::Once)
    return accessOnce(gang, instruction);
  if (plans.size() == 1 && plans.front().method == Method::LaneLoop)
    return replicate(gang, instruction);
  Fields vectors;
  Value *result = nullptr;
  if (auto *store = dyn_cast<StoreInst>(&instruction)) {
    flatten(gang.builder, gang.wide(store->getValueOperand()), vectors);
    for (ArrayRef<Value *> rest = vectors; const AccessPlan &plan : plans) {
      AccessEmitter(gang, plan).emit(rest.take_front(plan.access.fields));
      rest = rest.drop_front(plan.access.fields);
    }
  } else {
    for (const AccessPlan &plan : plans)
      vectors.append(AccessEmitter(gang, plan).emit());
    ArrayRef<Value *> rest = vectors;
    result = unflatten(gang.builder, gang.wideType(instruction.getType()), rest);
  }
  // A masked access cannot be volatile, but other cores must still see the accesses in order.
  if (instruction.isVolatile() && !isBlockPrivate(getLoadStorePointerOperand(&instruction)))
    gang.builder.CreateFence(AtomicOrdering::AcquireRelease, SyncScope::SingleThread);
  return result;
}

} // namespace cucc::codegen
