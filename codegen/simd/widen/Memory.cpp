// Loads and stores, by the shape of their address, from best to worst:
//
//   the same in a run      one scalar load, broadcast
//   a compact pattern      whole vectors, shuffled if there are gaps or several fields
//   anything else          a gather or scatter, or one scalar access for each lane
//
// A short vector is a group of adjacent fields, such as a float4, and is moved as one. A lane that
// is off never touches its own address: it is masked, or sent to a sink in scratch memory.

#include "codegen/ir/Primitives.h"
#include "codegen/simd/kernel/Scratch.h"
#include "codegen/simd/widen/Address.h"
#include "codegen/simd/widen/Transpose.h"

#include <llvm/Analysis/VectorUtils.h>

using namespace llvm;

namespace cucc::codegen {
namespace {

/// Shuffles beat gathers up to this many elements of memory for each one used.
constexpr int64_t kMaxSpread = 4;
/// The shuffles of a run grow with the square of its registers. Past this many, transposing each
/// lane's group costs less.
constexpr unsigned kMaxRunRegisters = 5;
constexpr unsigned kShortestRun = 4;
constexpr unsigned kSinkBytes = kPrivateMargin;

/// An access to `count` adjacent fields of type `element`, `offset` bytes past `pointer`.
class Access {
public:
  Access(Gang &gang, Value *pointer, int64_t offset, Type *element, unsigned count, Align alignment)
      : gang(gang), builder(gang.builder), pointer(pointer), offset(offset), element(element),
        count(count), bytes(gang.layout.getTypeStoreSize(element)),
        alignment(commonAlignment(alignment, bytes)), shape(gang.divergence.shapeOf(pointer)) {}

  /// Neighbouring lanes' groups that overlap are best moved a field at a time.
  bool overlaps() const {
    return PowerOf2Ceil(count) > gang.width ||
           (!shape.isVarying() && shape.stride != 0 && std::abs(shape.stride) < bytes * count);
  }

  Fields load() {
    if (const auto lanes = fewKnownLanes())
      return eachField([&](unsigned field) {
        Value *vector = Constant::getNullValue(gang.wideType(element));
        for (const unsigned lane : *lanes)
          vector = builder.CreateInsertElement(
              vector, builder.CreateAlignedLoad(element, fieldAddress(lane, field), alignment),
              lane);
        return vector;
      });
    const std::optional<Runs> runs = usableRuns(/*isStore=*/false);
    if (!runs)
      return loadScattered();
    Type *type = ArrayType::get(gang.wideType(element), count);
    auto pack = [&](const Fields &fields) {
      return makeFromParts(builder, type, [&](unsigned field) { return fields[field]; });
    };
    Value *packed = gang.emitIfElse(
        runs->holds, [&] { return pack(loadRuns(*runs)); }, [&] { return pack(loadScattered()); });
    return eachField([&](unsigned field) { return getPart(builder, packed, field); });
  }

  void store(const Fields &fields) {
    if (const auto lanes = fewKnownLanes()) {
      for (const unsigned lane : *lanes)
        for (const auto &[field, vector] : enumerate(fields))
          builder.CreateAlignedStore(builder.CreateExtractElement(vector, lane),
                                     fieldAddress(lane, field), alignment);
      return;
    }
    auto scatter = [&] { return storeScattered(fields), nullptr; };
    const std::optional<Runs> runs = usableRuns(/*isStore=*/true);
    if (!runs) {
      scatter();
      return;
    }
    gang.emitIfElse(runs->holds, [&] { return storeRuns(*runs, fields), nullptr; }, scatter);
  }

private:
  Fields eachField(function_ref<Value *(unsigned)> make) const {
    return map_to_vector<4>(seq(count), make);
  }

  /// The lanes that are on, if they are known and so few, as under `tid % 32 == 0`, that scalar
  /// code is best.
  std::optional<SmallVector<unsigned>> fewKnownLanes() const {
    const auto *on =
        isa<Constant>(gang.mask) ? dyn_cast<ConstantInt>(gang.bits(gang.mask)) : nullptr;
    if (!on || on->getValue().popcount() * 8 > gang.width)
      return std::nullopt;
    return to_vector(
        make_filter_range(seq(gang.width), [&](unsigned lane) { return on->getValue()[lane]; }));
  }

  Value *fieldAddress(unsigned lane, unsigned field) const {
    return advance(gang.lane(pointer, lane), offset + field * bytes);
  }

  /// The memory of one run, as a vector: field f of lane l is its element positions[l] + f.
  struct Chunk {
    Chunk(ArrayRef<int64_t> offsets, int64_t bytes, unsigned count) : low(*min_element(offsets)) {
      for (const int64_t offset : offsets)
        positions.push_back(int((offset - low) / bytes));
      end = *max_element(positions) + count;
      owners.assign(alignTo(end, offsets.size()), kNoLane);
      for (const auto &[lane, position] : enumerate(positions))
        for (int &owner : MutableArrayRef(owners).slice(position, count))
          isShared |= std::exchange(owner, int(lane)) != kNoLane;
    }

    static constexpr int kNoLane = -1;
    int64_t low;
    unsigned end;
    SmallVector<int> positions, owners;
    bool isShared = false; ///< Whether some lanes have an element in common.
  };

  static bool isBroadcast(ArrayRef<int64_t> offsets) { return all_equal(offsets); }

  /// Reading the block's own memory near an element that is in use does no harm.
  bool mayOverread(const Chunk &chunk) const {
    return isBlockPrivate(pointer) && chunk.owners.size() * bytes <= kPrivateMargin;
  }

  std::optional<Runs> usableRuns(bool isStore) const {
    // Shuffles are cheapest a register at a time.
    const bool shuffles =
        shape.isVarying() || shape.run < gang.width || (shape.stride != 0 && shape.stride != bytes);
    const unsigned longest =
        shuffles ? gang.target.vectorBits() / std::max<unsigned>(32, bytes * 8) : gang.width;
    return findRuns(gang, pointer, longest, [&](ArrayRef<int64_t> offsets) {
      if (isBroadcast(offsets))
        return !isStore;
      const auto [low, high] = std::ranges::minmax(offsets);
      if (uint64_t(high - low) >= offsets.size() * bytes * count * kMaxSpread ||
          any_of(offsets, [&](int64_t each) { return each % bytes != 0; }))
        return false;
      const Chunk chunk(offsets, bytes, count);
      const bool full = Gang::isFull(gang.mask);
      if (count > 1 && chunk.owners.size() > kMaxRunRegisters * offsets.size() &&
          hasScalarAddresses())
        return false;
      if (chunk.isShared && (isStore || !(full || mayOverread(chunk))))
        return false;
      return gang.target.hasMaskedAccess(bytes * 8) || mayOverread(chunk) ||
             (full && !is_contained(chunk.owners, Chunk::kNoLane));
    });
  }

  Value *sink() const {
    Module &module = *builder.GetInsertBlock()->getModule();
    GlobalVariable *memory = module.getNamedGlobal("sink");
    return memory ? memory
                  : createScratch(module, ArrayType::get(builder.getInt8Ty(), kSinkBytes), "sink");
  }

  Value *advance(Value *address, int64_t distance) const {
    return builder.CreatePtrAdd(address, builder.getInt64(distance));
  }

  /// `address`, or the sink if all of `lanes` are off.
  Value *guarded(Value *address, Value *lanes) const {
    if (Gang::isFull(lanes) || partCount(lanes->getType()) == gang.width)
      return address;
    return builder.CreateSelect(gang.any(lanes), address, sink());
  }

  /// A load may also read the gaps between lanes that are all on.
  Value *chunkMask(const Chunk &chunk, Value *lanes, bool isStore) const {
    const bool spansGaps = !isStore && Gang::isFull(lanes);
    const int off = int(chunk.positions.size());
    return builder.CreateShuffleVector(
        lanes, Constant::getNullValue(lanes->getType()),
        map_to_vector(seq(chunk.owners.size()), [&](size_t index) {
          const int owner = chunk.owners[index];
          return owner != Chunk::kNoLane ? owner : spansGaps && index < chunk.end ? 0 : off;
        }));
  }

  Fields loadRun(const Runs &runs, unsigned index) const {
    const unsigned run = runs.offsets.size();
    const Chunk chunk(runs.offsets, bytes, count);
    Value *lanes = gang.slice(gang.mask, index * run, run);
    Value *start = advance(runs.starts[index], offset + chunk.low);
    if (isBroadcast(runs.offsets)) {
      start = guarded(start, lanes);
      return eachField([&](unsigned field) {
        return builder.CreateVectorSplat(
            run, builder.CreateAlignedLoad(element, advance(start, field * bytes), alignment));
      });
    }
    Type *type = FixedVectorType::get(element, chunk.owners.size());
    Value *used = chunkMask(chunk, lanes, false), *memory = nullptr;
    const bool maskIsFree =
        gang.target.hasMaskedAccess(bytes * 8) && !chunk.isShared && !Gang::isFull(lanes);
    if (Gang::isFull(used) || (mayOverread(chunk) && !maskIsFree))
      memory = builder.CreateAlignedLoad(type, guarded(start, lanes), alignment);
    else
      // Frozen, or LLVM 22 merges it into a later select on the same mask, past any stores between.
      memory = builder.CreateFreeze(
          builder.CreateMaskedLoad(type, start, alignment, used, Constant::getNullValue(type)));
    return eachField([&](unsigned field) {
      return builder.CreateShuffleVector(memory, map_to_vector(chunk.positions, [&](int position) {
                                           return position + int(field);
                                         }));
    });
  }

  Fields joinParts(ArrayRef<Fields> parts) const {
    return eachField([&](unsigned field) {
      return gang.concatenate(
          map_to_vector(parts, [&](const Fields &part) { return part[field]; }));
    });
  }

  Fields loadRuns(const Runs &runs) const {
    return joinParts(map_to_vector(seq<unsigned>(runs.starts.size()),
                                   [&](unsigned index) { return loadRun(runs, index); }));
  }

  void storeRuns(const Runs &runs, const Fields &fields) const {
    const unsigned run = runs.offsets.size();
    const Chunk chunk(runs.offsets, bytes, count);
    const auto sources = map_to_vector(seq<int>(chunk.owners.size()), [&](int index) {
      const int lane = chunk.owners[index];
      return lane == Chunk::kNoLane ? PoisonMaskElem
                                    : (index - chunk.positions[lane]) * int(run) + lane;
    });
    for (const auto &[index, first] : enumerate(runs.starts)) {
      auto ofRun = [&, at = index * run](Value *vector) { return gang.slice(vector, at, run); };
      Value *memory =
          builder.CreateShuffleVector(gang.concatenate(map_to_vector(fields, ofRun)), sources);
      Value *lanes = ofRun(gang.mask), *used = chunkMask(chunk, lanes, true);
      Value *start = advance(first, offset + chunk.low);
      if (Gang::isFull(used)) {
        builder.CreateAlignedStore(memory, start, alignment);
      } else if (!gang.target.hasMaskRegisters() && mayOverread(chunk)) {
        // Masked stores are slow there, and no other OS thread writes this memory.
        start = guarded(start, lanes);
        Value *old =
            builder.CreateFreeze(builder.CreateAlignedLoad(memory->getType(), start, alignment));
        builder.CreateAlignedStore(builder.CreateSelect(used, memory, old), start, alignment);
      } else {
        builder.CreateMaskedStore(memory, start, alignment, used);
      }
    }
  }

  /// Known strides make each lane's address an offset from the first, with nothing to extract.
  bool hasScalarAddresses() const {
    return Gang::isFull(gang.mask) && shape.run >= kShortestRun && shape.isExact();
  }

  SmallVector<Value *> laneAddresses(bool isStore) const {
    if (hasScalarAddresses())
      return map_to_vector(seq(gang.width), [&](unsigned lane) {
        return advance(gang.lane(pointer, alignDown(lane, shape.run)),
                       offset + shape.stride * (lane % shape.run));
      });
    if (gang.isUniform(pointer))
      return SmallVector<Value *>(gang.width, advance(gang.uniform(pointer), offset));
    // Lanes that are off go to the sink, or, to load, where one that is on goes.
    Indexed indexed = decompose(gang, pointer);
    if (!Gang::isFull(gang.mask) && isStore) {
      Type *word = gang.wideType(builder.getInt64Ty());
      Value *addresses = gang.select(gang.mask, indexed.at(builder, indexed.index),
                                     gang.splat(advance(sink(), -offset)));
      indexed = {nullptr, builder.CreatePtrToInt(addresses, word), 1};
    } else if (!Gang::isFull(gang.mask)) {
      Value *spare = gang.splat(gang.throughMemory(indexed.index, gang.firstLane()).front());
      indexed.index = gang.select(gang.mask, indexed.index, spare);
    }
    const auto lanes = map_to_vector(
        seq(gang.width), [&](unsigned lane) -> Value * { return builder.getInt32(lane); });
    return map_to_vector(gang.throughMemory(indexed.index, lanes),
                         [&](Value *index) { return advance(indexed.at(builder, index), offset); });
  }

  /// Reads one lane's fields, as a vector that is padded to a power of two.
  Value *loadGroup(Value *address) const {
    const unsigned padded = PowerOf2Ceil(count);
    Type *type = FixedVectorType::get(element, padded);
    if (padded == count)
      return builder.CreateAlignedLoad(type, address, alignment);
    if (gang.target.hasMaskedAccess(bytes * 8))
      return builder.CreateMaskedLoad(
          type, address, alignment,
          ConstantVector::get(map_to_vector(seq(padded), [&](unsigned field) -> Constant * {
            return builder.getInt1(field < count);
          })));
    return builder.CreateShuffleVector(
        builder.CreateAlignedLoad(FixedVectorType::get(element, count), address, alignment),
        createSequentialMask(0, count, padded - count));
  }

  /// The lanes that are transposed at a time.
  unsigned lanesPerPart() const {
    return std::clamp<unsigned>(gang.target.vectorBits() / 8 / bytes, PowerOf2Ceil(count),
                                gang.width);
  }

  Fields loadScattered() const {
    Type *type = gang.wideType(element);
    if (gang.target.hasGather(bytes * 8) && count == 1 && !hasScalarAddresses())
      return {builder.CreateMaskedGather(type, pointerVector(gang, pointer, offset), alignment,
                                         gang.mask, Constant::getNullValue(type))};
    const SmallVector<Value *> addresses = laneAddresses(false);
    if (count == 1)
      return {makeFromParts(builder, type, [&](unsigned lane) {
        return builder.CreateAlignedLoad(element, addresses[lane], alignment);
      })};
    const auto groups =
        map_to_vector(addresses, [&](Value *address) { return loadGroup(address); });
    const unsigned lanes = lanesPerPart();
    return joinParts(map_to_vector(seq(gang.width / lanes), [&](unsigned part) {
      return toFields(builder, ArrayRef(groups).slice(part * lanes, lanes));
    }));
  }

  void storeScattered(const Fields &fields) const {
    if (gang.target.hasScatter(bytes * 8) && count == 1 && !hasScalarAddresses()) {
      builder.CreateMaskedScatter(fields.front(), pointerVector(gang, pointer, offset), alignment,
                                  gang.mask);
      return;
    }
    const SmallVector<Value *> addresses = laneAddresses(true);
    const unsigned lanes = count == 1 ? gang.width : lanesPerPart();
    for (unsigned first = 0; first < gang.width; first += lanes) {
      const auto part =
          map_to_vector(fields, [&](Value *all) { return gang.slice(all, first, lanes); });
      for (const auto &[lane, group] : enumerate(toGroups(builder, part)))
        builder.CreateAlignedStore(group, addresses[first + lane], alignment);
    }
  }

  Gang &gang;
  IRBuilder<> &builder;
  Value *pointer;
  int64_t offset;
  Type *element;
  unsigned count;
  int64_t bytes;
  Align alignment;
  Shape shape;
};

uint64_t partOffset(const DataLayout &layout, Type *type, unsigned index) {
  if (auto *structure = dyn_cast<StructType>(type))
    return layout.getStructLayout(structure)->getElementOffset(index);
  return index * layout.getTypeAllocSize(partType(type, 0));
}

/// Whether vectors of `type`'s scalars lie in memory as arrays of them do.
bool isPacked(const DataLayout &layout, Type *type) {
  if (type->isAggregateType() || type->isVectorTy())
    return all_of(type->subtypes(), [&](Type *part) { return isPacked(layout, part); });
  return layout.getTypeSizeInBits(type) == layout.getTypeAllocSizeInBits(type) &&
         layout.getTypeStoreSize(type) <= 8;
}

Value *loadWide(Gang &gang, Value *pointer, uint64_t offset, Type *type, Align alignment) {
  if (!type->isAggregateType()) {
    Access access(gang, pointer, offset, type->getScalarType(), std::max(1U, partCount(type)),
                  commonAlignment(alignment, offset));
    if (!type->isVectorTy())
      return access.load().front();
    if (!access.overlaps()) {
      const Fields fields = access.load();
      return makeFromParts(gang.builder, gang.wideType(type),
                           [&](unsigned field) { return fields[field]; });
    }
  }
  return makeFromParts(gang.builder, gang.wideType(type), [&](unsigned index) {
    return loadWide(gang, pointer, offset + partOffset(gang.layout, type, index),
                    partType(type, index), alignment);
  });
}

void storeWide(Gang &gang, Value *pointer, uint64_t offset, Type *type, Align alignment,
               Value *wide) {
  auto part = [&](unsigned index) { return getPart(gang.builder, wide, index); };
  if (!type->isAggregateType()) {
    Access access(gang, pointer, offset, type->getScalarType(), std::max(1U, partCount(type)),
                  commonAlignment(alignment, offset));
    if (!type->isVectorTy())
      return access.store({wide});
    if (!access.overlaps())
      return access.store(map_to_vector<4>(seq(partCount(type)), part));
  }
  for (unsigned index = 0; index < partCount(type); ++index)
    storeWide(gang, pointer, offset + partOffset(gang.layout, type, index), partType(type, index),
              alignment, part(index));
}

/// Vector accesses cannot be volatile, but other cores must see them in order.
void keepOrder(Gang &gang, const Instruction &access) {
  if (access.isVolatile() && !isBlockPrivate(getLoadStorePointerOperand(&access)))
    gang.builder.CreateFence(AtomicOrdering::AcquireRelease, SyncScope::SingleThread);
}

} // namespace

Value *replicate(Gang &gang, Instruction &instruction) {
  SmallVector<Gang::PerLane> operands;
  SmallVector<std::optional<Indexed>> addresses;
  for (Value *operand : instruction.operands()) {
    // An index is smaller than a pointer, and the base still shows whose memory it is.
    const bool indexed = operand->getType()->isPointerTy() && !gang.isUniform(operand);
    const auto &address =
        addresses.emplace_back(indexed ? std::optional(decompose(gang, operand)) : std::nullopt);
    operands.push_back(
        address ? Gang::PerLane{address->index, address->index->getType()->getScalarType()}
                : gang.perLane(operand));
  }
  Type *result = instruction.use_empty() ? gang.builder.getVoidTy() : instruction.getType();
  return gang.forEachLane(operands, result, [&](ArrayRef<Value *> scalars) {
    Instruction *copy = instruction.clone();
    for (const auto &[index, scalar, address] : enumerate(scalars, addresses))
      copy->setOperand(index, address ? address->at(gang.builder, scalar) : scalar);
    return gang.builder.Insert(copy);
  });
}

Value *widenLoad(Gang &gang, LoadInst &load) {
  if (load.isAtomic() || !isPacked(gang.layout, load.getType()))
    return replicate(gang, load);
  Value *wide = loadWide(gang, load.getPointerOperand(), 0, load.getType(), load.getAlign());
  keepOrder(gang, load);
  return wide;
}

void widenPrefetch(Gang &gang, CallInst &call) {
  constexpr int64_t kLineBytes = 64;
  Value *pointer = call.getArgOperand(0);
  const Shape shape = gang.divergence.shapeOf(pointer);
  if (shape.isVarying()) {
    // Neighbouring lanes mostly share a line.
    const auto lanes = map_to_vector(seq(gang.width / 2), [&](unsigned pair) -> Value * {
      return gang.builder.getInt32(2 * pair + 1);
    });
    for (Value *address : gang.throughMemory(gang.builder.CreateFreeze(gang.wide(pointer)), lanes))
      gang.clone(call, [&](Value *operand) { return operand == pointer ? address : operand; });
    return;
  }
  if (shape.certainty == Certainty::Guess)
    return;
  const int64_t stride = std::abs(shape.stride), direction = shape.stride < 0 ? -1 : 1;
  for (unsigned lane = 0; lane < gang.width; lane += shape.run) {
    Value *first = gang.lane(pointer, lane);
    for (int64_t bytes = 0; bytes <= stride * (shape.run - 1);
         bytes += std::max(stride, kLineBytes))
      gang.clone(call, [&](Value *operand) {
        return operand == pointer
                   ? gang.builder.CreatePtrAdd(first, gang.builder.getInt64(direction * bytes))
                   : operand;
      });
  }
}

void widenStore(Gang &gang, StoreInst &store) {
  Value *value = store.getValueOperand(), *pointer = store.getPointerOperand();
  if (gang.isUniform(pointer)) {
    // Any one lane may win.
    gang.clone(store, [&](Value *operand) {
      if (gang.isUniform(operand) || Gang::isFull(gang.mask))
        return gang.lane(operand, 0);
      Value *wide = gang.wide(operand);
      return gang.extract(wide, gang.firstLane(), operand->getType());
    });
  } else if (store.isAtomic() || !isPacked(gang.layout, value->getType())) {
    replicate(gang, store);
  } else {
    storeWide(gang, pointer, 0, value->getType(), store.getAlign(), gang.wide(value));
    keepOrder(gang, store);
  }
}

} // namespace cucc::codegen
