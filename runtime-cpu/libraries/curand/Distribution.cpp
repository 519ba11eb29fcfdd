#include "runtime-cpu/libraries/curand/Distribution.h"

#include "cucc/random/poisson.h"
#include "runtime-cpu/libraries/Refusal.h"
#include "runtime-cpu/libraries/curand/PoissonTable.h"
#include "runtime-cpu/libraries/curand/WidestVectors.h"

// The math functions vectorise only if they are inlined.
#include "cucc/math/definitions.inc"

namespace cucc::random {

/// Whether this type of generator makes each double from two 32-bit words.
static bool pairsWords(curandRngType_t type) {
  return type == CURAND_RNG_PSEUDO_XORWOW || type == CURAND_RNG_PSEUDO_PHILOX4_32_10;
}

template <class Value> static void put(Value *to, Value value) { *to = value; }
template <class Float> static void put(Float *to, Pair<Float> pair) {
  to[0] = pair.x;
  to[1] = pair.y;
}

/// Makes a distribution from `make`, which returns an item given a pointer to its `kWords` words.
/// `nanoseconds` is the estimated cost of each value.
template <class Word, unsigned kWords, class Value, class Make>
static Distribution makeDistribution(double nanoseconds, Make make) {
  using Item = decltype(make(static_cast<const Word *>(nullptr)));
  constexpr unsigned kValues = std::is_same_v<Item, Value> ? 1 : 2;
  return {kWords, kValues, sizeof(Value), nanoseconds,
          [make](const void *from, void *to, size_t items) {
            withWidestVectors([=] {
              const auto *words = static_cast<const Word *>(from);
              auto *values = static_cast<Value *>(to);
#pragma omp simd
              for (size_t i = 0; i < items; ++i)
                put(values + kValues * i, make(words + kWords * i));
            });
          }};
}

/// Makes a distribution from `make`, which converts one word to one value. The type of the word
/// depends on the generator.
template <class Make>
static Distribution fromOneWord(curandRngType_t type, double nanoseconds, Make make) {
  auto over = [&]<class Word>(Word) {
    return makeDistribution<Word, 1, decltype(make(Word()))>(
        nanoseconds, [make](const Word *word) { return make(*word); });
  };
  return type == CURAND_RNG_PSEUDO_MRG32K3A ? over(Residue())
         : type == CURAND_RNG_QUASI_SOBOL64 ? over(0ull)
                                            : over(0u);
}

template <class Float> static Float uniformFrom(auto word) {
  if constexpr (sizeof(Float) == 4)
    return uniformFloat(word);
  else
    return uniformDouble(word);
}

static double uniform53(const uint32_t *words) { return uniformDouble(Bits53(words[0], words[1])); }

Distribution integers(curandRngType_t type, bool areWide) {
  library::require(
      areWide == (type == CURAND_RNG_QUASI_SOBOL64), CURAND_STATUS_TYPE_ERROR,
      "64-bit Sobol generators make only 64-bit integers, and the others only 32-bit ones");
  return fromOneWord(type, 0.3, [](auto word) { return bitsFrom(word); });
}

template <class Float> Distribution uniform(curandRngType_t type) {
  if (sizeof(Float) == 8 && pairsWords(type))
    return makeDistribution<uint32_t, 2, double>(
        0.6, [](const uint32_t *pair) { return uniform53(pair); });
  if (type == CURAND_RNG_PSEUDO_MT19937)
    return makeDistribution<uint32_t, 1, Float>(
        0.6, [](const uint32_t *word) { return Float(belowOne(*word)); });
  return fromOneWord(type, 0.3, [](auto word) { return uniformFrom<Float>(word); });
}
template Distribution uniform<float>(curandRngType_t);
template Distribution uniform<double>(curandRngType_t);

template <class Float> static Distribution standardNormal(curandRngType_t type) {
  auto ofPair = [](const auto *pair) {
    return boxMuller(uniformFrom<Float>(pair[0]), uniformFrom<Float>(pair[1]));
  };
  if (type == CURAND_RNG_PSEUDO_MRG32K3A)
    return makeDistribution<Residue, 2, Float>(1, ofPair);
  if constexpr (sizeof(Float) == 4) {
    if (pairsWords(type))
      return makeDistribution<uint32_t, 2, float>(1, ofPair);
  } else if (pairsWords(type)) {
    return makeDistribution<uint32_t, 4, double>(
        2, [](const uint32_t *four) { return boxMuller(uniform53(four), uniform53(four + 2)); });
  }
  auto quantile = [](const auto *word) {
    if constexpr (sizeof(Float) == 4)
      return quantileFloat(*word);
    else
      return quantileDouble(*word);
  };
  return type == CURAND_RNG_QUASI_SOBOL64
             ? makeDistribution<unsigned long long, 1, Float>(5, quantile)
             : makeDistribution<uint32_t, 1, Float>(5, quantile);
}

template <class Float>
Distribution normal(curandRngType_t type, Float mean, Float deviation, bool isLogNormal) {
  Distribution result = standardNormal<Float>(type);
  result.convert = [=, standard = result](const void *from, void *to, size_t items) {
    standard.convert(from, to, items);
    withWidestVectors(
        [=, values = static_cast<Float *>(to), count = items * standard.valuesPerItem] {
          for (size_t i = 0; i < count; ++i)
            values[i] = math::fma(deviation, values[i], mean);
          if (isLogNormal)
            for (size_t i = 0; i < count; ++i)
              values[i] = exponential(values[i]);
        });
  };
  return result;
}
template Distribution normal(curandRngType_t, float, float, bool);
template Distribution normal(curandRngType_t, double, double, bool);

static Distribution roundedNormal(curandRngType_t type, double mean) {
  const double deviation = math::sqrt(mean);
  auto ofHalf = [&]<class Word>(Word) {
    Distribution result = makeDistribution<HalfOfPair, 1, uint32_t>(4, [=](const HalfOfPair *half) {
      const Pair<float> pair =
          boxMuller(uniformFloat(Word{half->words[0]}), uniformFloat(Word{half->words[1]}));
      return nearestCount(mean, deviation, half->isSecond ? pair.y : pair.x);
    });
    result.takesHalves = true;
    return result;
  };
  if (type == CURAND_RNG_PSEUDO_XORWOW || type == CURAND_RNG_PSEUDO_MRG32K3A)
    return type == CURAND_RNG_PSEUDO_XORWOW ? ofHalf(0u) : ofHalf(Residue());
  Distribution result = standardNormal<float>(type);
  result.convert = [=, standard = result](const void *from, void *to, size_t items) {
    float normals[kBatchBytes / sizeof(float)];
    standard.convert(from, normals, items);
    for (size_t i = 0; i < items * standard.valuesPerItem; ++i)
      static_cast<uint32_t *>(to)[i] = nearestCount(mean, deviation, normals[i]);
  };
  return result;
}

Distribution poisson(curandRngType_t type, double mean) {
  const std::shared_ptr<const PoissonTable> table = PoissonTable::of(mean);
  // The sampling method determines which numbers a program gets, so we must choose the same method
  // as NVIDIA's cuRAND.
  const bool hasModerateMean = mean <= 8000 && mean >= (type == CURAND_RNG_QUASI_SOBOL32 ? 10 : 32);
  const bool searches = type == CURAND_RNG_QUASI_SOBOL64
                            ? !table->columns.empty()
                            : hasModerateMean && (type == CURAND_RNG_QUASI_SOBOL32 ||
                                                  type == CURAND_RNG_PSEUDO_MTGP32);
  if (!searches && table->columns.empty())
    return roundedNormal(type, mean);
  Distribution result = searches ? fromOneWord(type, 20,
                                               [table = table.get()](auto word) {
                                                 return table->quantile(uniformDouble(word));
                                               })
                                 : fromOneWord(type, 2, [view = table->view](auto word) {
                                     return lookUp(view, uniformDouble(bitsFrom(word)));
                                   });
  // The converters above do not own the table, so wrap them in a closure that keeps it alive.
  result.convert = [table, convert = std::move(result.convert)](auto... arguments) {
    convert(arguments...);
  };
  return result;
}

} // namespace cucc::random
