// A product is computed in the layout of its fragments, so accumulators never move between lanes.
// Lane 4r + q sums row r and columns 2q and 2q + 1. For each k it needs one element of A, from a
// lane of its own four, and two of B, which are the same for every four lanes:
//
//   sums[lanes] += (a shuffle within each 128 bits of A) * (128 bits of B, broadcast from memory)
//
// First the words of A and B are *unpacked* into factors, such as floats. Within a batch, that is
// done once for each A and each B. Terms are added in the order of increasing k.

#include "runtime-cpu/matrix/RunSteps.h"

#include "cucc/abi/primitives.h"
#include "runtime-cpu/matrix/Vectors.h"
#include "runtime-cpu/support/HostState.h"

#include <array>
#include <cfenv>
#include <limits>

namespace cucc::runtime {
namespace {

using namespace matrix;

constexpr unsigned kVectors = abi::kWarpSize / kWidth; ///< The vectors in a slot.
constexpr unsigned kMaxFactors = 4;                    ///< The most that a word unpacks to.
using Quad = Vector<uint32_t, 4>;

// Each arithmetic says how a word of an `element` unpacks into `kFactors` factors, and how the
// product of two factors is added to a sum. Factors and sums are kept as their bits.

template <Element kElement, bool kIsSparse> struct FloatArithmetic {
  static constexpr unsigned kFactors = kElement == Element::TF32 ? 1 : 2;
  static Words factor(Words words, unsigned index, Element) {
    if (kElement == Element::F16)
      return Words(widenHalves(words >> 16 * index));
    return kElement == Element::TF32 ? words & 0xffffe000
           : index                   ? words & 0xffff0000
                                     : words << 16;
  }
  /// A GPU's sums are never -0.
  static Words finish(Words sums) { return Words(Floats(sums) + 0.0F); }
  static Words multiplyAdd(Words a, Words b, Words sums) {
    if (kIsSparse)
      b = Floats(a) == 0 ? a : b;
    return Words(Floats(a) * Floats(b) + Floats(sums));
  }
};

/// A factor is a pair of 16-bit integers.
template <unsigned kBits> struct IntegerArithmetic {
  static constexpr unsigned kFactors = 16 / kBits;
  static Words factor(Words words, unsigned index, Element element) {
    using Signed = Vector<int16_t, 2 * kWidth>;
    using Unsigned = Vector<uint16_t, 2 * kWidth>;
    const Unsigned top = Unsigned(words) << (16 - kBits - index * kBits);
    const bool isSigned = element == Element::S8 || element == Element::S4;
    return isSigned ? Words(Signed(top) >> (16 - kBits)) : Words(top >> (16 - kBits));
  }
  static Words finish(Words sums) { return sums; }
  static Words multiplyAdd(Words a, Words b, Words sums) { return addDotProducts(a, b, sums); }
};

template <bool kIsXor> struct BitArithmetic {
  static constexpr unsigned kFactors = 1;
  static Words factor(Words words, unsigned, Element) { return words; }
  static Words finish(Words sums) { return sums; }
  static Words multiplyAdd(Words a, Words b, Words sums) {
    return sums + countBits(kIsXor ? a ^ b : a & b);
  }
};

/// The last few factors that were unpacked, by their number in the batch.
template <unsigned kWords> struct Unpacked {
  static constexpr unsigned kEntries = 8;
  /// The padding spreads entries over all the sets of the cache when few factors are used.
  Words entries[kEntries][(kWords * kMaxFactors + 1) * kVectors];
  uint8_t numbers[kEntries] = {};

  /// Returns the entry for `number`, which `unpack` fills unless it is there already.
  const Words *find(uint8_t number, auto unpack) {
    Words *entry = entries[number % kEntries];
    if (numbers[number % kEntries] != number) {
      numbers[number % kEntries] = number;
      unpack(entry);
    }
    return entry;
  }
};

/// This is no lambda, because g++ 12 would want to capture its constant.
template <unsigned kIndex> constexpr unsigned laneInQuadOf(unsigned lane) {
  return lane / 4 * 4 + kIndex;
}

class Batch {
public:
  // The entries of the caches need no initial values.
  Batch(WarpWords *even, WarpWords *odd, const char *sharedArena) // NOLINT(*-member-init)
      : bases{uintptr_t(even), uintptr_t(odd) - sizeof(WarpWords) / 2}, sharedArena(sharedArena) {}

  void run(const Step &step) {
    if (step.operation & kLoads)
      return load(step);
    switch (elementOfA(step.operation)) {
    case Element::F16:
      return multiplyFloats<Element::F16>(step);
    case Element::BF16:
      return multiplyFloats<Element::BF16>(step);
    case Element::TF32:
      return multiplyFloats<Element::TF32>(step);
    case Element::F64:
      return multiplyDoubles(step);
    case Element::S8:
    case Element::U8:
      return multiply<IntegerArithmetic<8>>(step);
    case Element::S4:
    case Element::U4:
      return multiply<IntegerArithmetic<4>>(step);
    case Element::B1:
      return step.operation & kXor ? multiply<BitArithmetic<true>>(step)
                                   : multiply<BitArithmetic<false>>(step);
    }
  }

private:
  uint32_t *lanesOf(size_t slot) const {
    return castBits<uint32_t *>(bases[slot % 2] + slot * (sizeof(WarpWords) / 2));
  }
  /// Finding several slots first saves finding them again after each store.
  template <size_t kCount> std::array<uint32_t *, kCount> lanesOf(const Slot *slots) const {
    std::array<uint32_t *, kCount> found;
    unrolled<kCount>([&](unsigned i) { found[i] = lanesOf(slots[i]); });
    return found;
  }
  using Sums = std::array<uint32_t *, kResults>;

  template <Element kElement> void multiplyFloats(const Step &step) {
    if (step.operation & kSparse)
      multiply<FloatArithmetic<kElement, true>>(step);
    else
      multiply<FloatArithmetic<kElement, false>>(step);
  }

  /// Unpacks `count` operands. The factors of each follow each other, a slot's worth at a time.
  template <class Arithmetic>
  void unpack(Words *factors, const Slot *operands, size_t count, Element element,
              auto readWords) const {
    for (size_t operand = 0; operand < count; ++operand) {
      Words words[kVectors];
      unrolled<kVectors>(
          [&](auto vector) { words[vector] = readWords(lanesOf(operands[operand]), vector); });
      for (unsigned index = 0; index < Arithmetic::kFactors; ++index)
        for (const Words each : words)
          *factors++ = Arithmetic::factor(each, index, element);
    }
  }

  template <class Arithmetic> [[gnu::noinline, gnu::flatten]] void multiply(const Step &step) {
    constexpr unsigned kFactors = Arithmetic::kFactors;
    const uint32_t operation = step.operation;
    const size_t chunks = operation & kTwoChunks ? 2 : 1;
    const Words *a = unpackedA.find(step.numberOfA, [&](Words *factors) {
      unpack<Arithmetic>(factors, step.operands + kFirstOfA, 2 * chunks, elementOfA(operation),
                         [](const uint32_t *lanes, unsigned vector) {
                           return loadVector<Words>(lanes + vector * kWidth);
                         });
    });
    // B is transposed, so that the four lanes that hold columns 0, 2, 4 and 6 at one k are
    // adjacent. The odd columns follow in the second half of the slot.
    const Words *b = unpackedB.find(step.numberOfB, [&](Words *factors) {
      unpack<Arithmetic>(
          factors, step.operands + kFirstOfB, chunks, elementOfB(operation),
          [](const uint32_t *lanes, auto vector) {
            using HalfWarp = Vector<uint32_t, abi::kWarpSize / 2>;
            constexpr unsigned kFirst = vector * kWidth;
            return shuffled<kWidth, [](unsigned lane) {
              return lane % 4 * 8 + (kFirst + lane) / 4;
            }>(loadVector<HalfWarp>(lanes), loadVector<HalfWarp>(lanes + abi::kWarpSize / 2));
          });
    });

    const Sums addends = lanesOf<kResults>(step.operands + kFirstAddend),
               results = lanesOf<kResults>(step.results);
    // Two vectors of each of the four sums are enough to keep the multipliers busy.
    for (unsigned first = 0; first < kVectors; first += 2) {
      Words sums[2][kResults];
      unrolled<2>(
          [&](unsigned vector) { readAddends(operation, addends, first + vector, sums[vector]); });
      for (size_t chunk = 0; chunk < chunks; ++chunk)
        unrolled<4 * kFactors>([&](auto k) {
          constexpr unsigned kQuarter = k / kFactors, kIndex = k % kFactors;
          const auto *quads =
              reinterpret_cast<const Quad *>(b + (chunk * kFactors + kIndex) * kVectors);
          unrolled<8>([&](unsigned which) {
            const unsigned column = which % 2, group = which / 2 % 2, vector = which / 4;
            const Words rows =
                a[((2 * chunk + group) * kFactors + kIndex) * kVectors + first + vector];
            const Quad columns = quads[4 * column + kQuarter];
            Words &sum = sums[vector][2 * group + column];
            sum = Arithmetic::multiplyAdd(
                shuffled<kWidth, laneInQuadOf<kQuarter>>(rows, rows),
                shuffled<kWidth, [](unsigned lane) { return lane % 4; }>(columns, columns), sum);
          });
        });
      unrolled<8>([&](unsigned i) { sums[i / 4][i % 4] = Arithmetic::finish(sums[i / 4][i % 4]); });
      unrolled<2>(
          [&](unsigned vector) { writeResults(operation, results, first + vector, sums[vector]); });
    }
  }

  static void readAddends(uint32_t operation, const Sums &addends, size_t vector, Words *sums) {
    const auto read = [&](unsigned i) { return loadVector<Words>(addends[i] + vector * kWidth); };
    if (operation & kHalfAddends)
      unrolled<kResults>(
          [&](unsigned i) { sums[i] = Words(widenHalves(read(i / 2) >> 16 * (i % 2))); });
    else
      unrolled<kResults>([&](unsigned i) { sums[i] = read(i); });
  }

  static void writeResults(uint32_t operation, const Sums &results, size_t vector,
                           const Words *sums) {
    const auto write = [&](size_t i, Words words) {
      storeVector(results[i] + vector * kWidth, words);
    };
    if (operation & kHalfResults)
      unrolled<kResults / 2>([&](size_t i) {
        write(i, narrowToHalves(Floats(sums[2 * i])) | narrowToHalves(Floats(sums[2 * i + 1]))
                                                           << 16);
      });
    else
      unrolled<kResults>([&](unsigned i) { write(i, sums[i]); });
  }

  [[gnu::noinline]] void multiplyDoubles(const Step &step) const {
    const uint32_t rounding = step.operation & (kRoundsTowardZero | kRoundsUp | kRoundsDown);
    if (!rounding)
      return sumDoubles(step);
    fesetround(rounding == kRoundsUp     ? FE_UPWARD
               : rounding == kRoundsDown ? FE_DOWNWARD
                                         : FE_TOWARDZERO);
    sumDoubles(step);
    fesetround(FE_TONEAREST);
  }

  /// This is a function of its own so that its arithmetic stays between the changes of rounding.
  [[gnu::noinline]] void sumDoubles(const Step &step) const {
    enum : unsigned { kA, kB, kEvenColumn, kOddColumn };
    constexpr unsigned kLowWords[] = {kFirstOfA, kFirstOfB, kFirstAddend, kFirstAddend + 2};
    double values[4][abi::kWarpSize];
    for (unsigned which = 0; which < 4; ++which) {
      const uint32_t *low = lanesOf(step.operands[kLowWords[which]]);
      const uint32_t *high = lanesOf(step.operands[kLowWords[which] + 1]);
      for (unsigned lane = 0; lane < abi::kWarpSize; ++lane)
        values[which][lane] = castBits<double>(uint64_t{high[lane]} << 32 | low[lane]);
    }
    for (size_t column = 0; column < 2; ++column) {
      uint32_t *low = lanesOf(step.results[2 * column]),
               *high = lanesOf(step.results[2 * column + 1]);
      for (unsigned lane = 0; lane < abi::kWarpSize; ++lane) {
        double sum = values[kEvenColumn + column][lane];
        for (unsigned k = 0; k < 4; ++k)
          sum = __builtin_fma(values[kA][lane / 4 * 4 + k],
                              values[kB][lane % 4 * 8 + column * 4 + k], sum);
        low[lane] = castBits<uint64_t>(sum);
        high[lane] = castBits<uint64_t>(sum) >> 32;
      }
    }
  }

  [[gnu::noinline, gnu::flatten]] void load(const Step &step) const {
    const uint32_t *low = lanesOf(step.operands[0]), *high = lanesOf(step.operands[1]);
    const bool isShared = step.operation & kFromShared;
    using Rows = Vector<uint32_t, 8>;
    Rows lowBits = {}, highDifferences = {};
    // Only the lanes that pass a row have addresses.
    for (size_t matrix = 0; matrix < matricesOf(step.operation); ++matrix) {
      lowBits |= loadVector<Rows>(low + 8 * matrix);
      if (!isShared)
        highDifferences |= loadVector<Rows>(high + 8 * matrix) ^ high[0];
    }
    if (isAnySet(lowBits & (alignmentOf(step.operation) - 1)))
      __cucc_misaligned();
    if (const uintptr_t base = isShared ? uintptr_t(sharedArena) : uint64_t{high[0]} << 32;
        !isAnySet(highDifferences))
      loadRows(step, [&](unsigned lane) { return castBits<const char *>(base + low[lane]); });
    else
      loadRows(step, [&](unsigned lane) {
        return castBits<const char *>(uint64_t{high[lane]} << 32 | low[lane]);
      });
  }

  void loadRows(const Step &step, auto addressOf) const {
    using Halves = Vector<uint16_t, abi::kWarpSize>;
    const unsigned count = matricesOf(step.operation);
    const bool transposes = step.operation & kTransposes;
    const Sums results = lanesOf<kResults>(step.results);
    auto row = [&](unsigned lane) { return loadVector<Quad>(addressOf(lane)); };
    auto fourRows = [&](unsigned first) {
      return Halves(concatenated(concatenated(row(first), row(first + 1)),
                                 concatenated(row(first + 2), row(first + 3))));
    };
    // All rows are read first, since a result may take the slot of the addresses.
    Halves halves[2 * kResults] = {};
    unrolled<2 * kResults>([&](unsigned half) {
      if (half / 2 < count)
        halves[half] = fourRows(4 * half);
    });
    unrolled<2 * kResults>([&](auto half) {
      if (half / 2 >= count)
        return;
      constexpr auto kTransposed = [](unsigned i) {
        return i % 8 * 8 + i / 8 + decltype(half)() % 2 * 4;
      };
      storeVector(results[half / 2] + half % 2 * abi::kWarpSize / 2,
                  transposes
                      ? shuffled<abi::kWarpSize, kTransposed>(halves[half & ~1U], halves[half | 1U])
                      : halves[half]);
    });
  }

  const uintptr_t
      bases[2]; ///< A slot lies at the base for its parity, plus its number of half slots.
  const char *const sharedArena;
  Unpacked<kFirstOfB - kFirstOfA> unpackedA;
  Unpacked<kFirstAddend - kFirstOfB> unpackedB;
};

[[gnu::noinline]] void runAll(const Step *steps, WarpWords *even, WarpWords *odd,
                              const char *sharedArena) {
  Batch batch(even, odd, sharedArena);
  do
    batch.run(*steps);
  while (!steps++->isLast);
}

} // namespace
} // namespace cucc::runtime

using namespace cucc::runtime;

void CUCC_RUN_STEPS(uint32_t, const cucc::matrix::Step *steps, WarpWords *evenSlots,
                    WarpWords *oddSlots, const char *sharedArena) {
  // The CPU may be flushing denormals for -ftz, which does not apply to products. A comparison
  // finds that out, because reading the mode would wait for all earlier arithmetic.
  static const volatile float denormal = std::numeric_limits<float>::denorm_min();
  if (denormal != 0)
    return runAll(steps, evenSlots, oddSlots, sharedArena);
  const ScopedFloatMode floatMode(cpu::kDefaultFloatMode);
  runAll(steps, evenSlots, oddSlots, sharedArena);
}
