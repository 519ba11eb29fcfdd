#include "runtime-cpu/libraries/curand/Distribution.h"

#include "cucc/random/poisson.h"
#include "runtime-cpu/libraries/Status.h"
#include "runtime-cpu/libraries/curand/PoissonTable.h"
#include "runtime-cpu/libraries/curand/Vectorised.h"

// Inlined, the math functions vectorise.
#include "cucc/math/definitions.h"

namespace cucc::random {

/// Whether a double takes two words.
static bool pairsWords(curandRngType_t type) {
  return type == CURAND_RNG_PSEUDO_XORWOW || type == CURAND_RNG_PSEUDO_PHILOX4_32_10;
}

template <class Value> static void put(Value *to, Value value) { *to = value; }
template <class Real> static void put(Real *to, Pair<Real> pair) { to[0] = pair.x, to[1] = pair.y; }

/// `make` gives an item, from a pointer to its `kWords` words.
template <class Word, unsigned kWords, class Value, class Make>
static Distribution madeBy(double nanoseconds, Make make) {
  using Item = decltype(make(static_cast<const Word *>(nullptr)));
  constexpr unsigned kValues = std::is_same_v<Item, Value> ? 1 : 2;
  return {kWords, kValues, sizeof(Value), nanoseconds,
          [make](const void *from, void *to, size_t items) {
            vectorised([=] {
              const auto *words = static_cast<const Word *>(from);
              auto *values = static_cast<Value *>(to);
#pragma omp simd
              for (size_t i = 0; i < items; ++i)
                put(values + kValues * i, make(words + kWords * i));
            });
          }};
}

/// `make` gives a value from one word of any kind.
template <class Make>
static Distribution fromOneWord(curandRngType_t type, double nanoseconds, Make make) {
  auto over = [&]<class Word>(Word) {
    return madeBy<Word, 1, decltype(make(Word()))>(
        nanoseconds, [make](const Word *word) { return make(*word); });
  };
  return type == CURAND_RNG_PSEUDO_MRG32K3A ? over(Residue())
         : type == CURAND_RNG_QUASI_SOBOL64 ? over(0ull)
                                            : over(0u);
}

template <class Real> static Real uniformFrom(auto word) {
  if constexpr (sizeof(Real) == 4)
    return uniformFloat(word);
  else
    return uniformDouble(word);
}

static double precise(const uint32_t *words) { return uniformDouble(Bits53(words[0], words[1])); }

Distribution integers(curandRngType_t type, bool areWide) {
  library::require(areWide == (type == CURAND_RNG_QUASI_SOBOL64), CURAND_STATUS_TYPE_ERROR);
  return fromOneWord(type, 0.3, [](auto word) { return bitsFrom(word); });
}

template <class Real> Distribution uniform(curandRngType_t type) {
  if (sizeof(Real) == 8 && pairsWords(type))
    return madeBy<uint32_t, 2, double>(0.6, [](const uint32_t *pair) { return precise(pair); });
  if (type == CURAND_RNG_PSEUDO_MT19937)
    return madeBy<uint32_t, 1, Real>(0.6,
                                     [](const uint32_t *word) { return Real(belowOne(*word)); });
  return fromOneWord(type, 0.3, [](auto word) { return uniformFrom<Real>(word); });
}
template Distribution uniform<float>(curandRngType_t);
template Distribution uniform<double>(curandRngType_t);

template <class Real> static Distribution standardNormal(curandRngType_t type) {
  auto ofPair = [](const auto *pair) {
    return boxMuller(uniformFrom<Real>(pair[0]), uniformFrom<Real>(pair[1]));
  };
  if (type == CURAND_RNG_PSEUDO_MRG32K3A)
    return madeBy<Residue, 2, Real>(1, ofPair);
  if constexpr (sizeof(Real) == 4) {
    if (pairsWords(type))
      return madeBy<uint32_t, 2, float>(1, ofPair);
  } else if (pairsWords(type)) {
    return madeBy<uint32_t, 4, double>(
        2, [](const uint32_t *four) { return boxMuller(precise(four), precise(four + 2)); });
  }
  auto quantile = [](const auto *word) {
    if constexpr (sizeof(Real) == 4)
      return quantileFloat(*word);
    else
      return quantileDouble(*word);
  };
  return type == CURAND_RNG_QUASI_SOBOL64 ? madeBy<unsigned long long, 1, Real>(5, quantile)
                                          : madeBy<uint32_t, 1, Real>(5, quantile);
}

template <class Real>
Distribution normal(curandRngType_t type, Real mean, Real deviation, bool isLogarithm) {
  Distribution result = standardNormal<Real>(type);
  result.convert = [=, standard = result](const void *from, void *to, size_t items) {
    standard.convert(from, to, items);
    vectorised([=, values = static_cast<Real *>(to), count = items * standard.valuesPerItem] {
      for (size_t i = 0; i < count; ++i)
        values[i] = math::fma(deviation, values[i], mean);
      if (isLogarithm)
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
    Distribution result = madeBy<HalfOfPair, 1, uint32_t>(4, [=](const HalfOfPair *half) {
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
  const bool isMidway = mean <= 8000 && mean >= (type == CURAND_RNG_QUASI_SOBOL32 ? 10 : 32);
  const bool searches =
      type == CURAND_RNG_QUASI_SOBOL64
          ? !table->columns.empty()
          : isMidway && (type == CURAND_RNG_QUASI_SOBOL32 || type == CURAND_RNG_PSEUDO_MTGP32);
  if (!searches && table->columns.empty())
    return roundedNormal(type, mean);
  Distribution result = searches ? fromOneWord(type, 20,
                                               [table = table.get()](auto word) {
                                                 return table->quantile(uniformDouble(word));
                                               })
                                 : fromOneWord(type, 2, [view = table->view](auto word) {
                                     return lookUp(view, uniformDouble(bitsFrom(word)));
                                   });
  // This keeps the table alive.
  result.convert = [table, convert = std::move(result.convert)](auto... arguments) {
    convert(arguments...);
  };
  return result;
}

} // namespace cucc::random
