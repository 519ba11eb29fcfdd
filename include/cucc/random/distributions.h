// The distributions of cuRAND's device API. The number of words that a distribution draws from a
// state depends on the generator. It must match cuRAND, because it determines the numbers that a
// program gets next.
#ifndef CUCC_RANDOM_DISTRIBUTIONS_H
#define CUCC_RANDOM_DISTRIBUTIONS_H

#include "philox.h"
#include "transforms.h"
#include "xorwow.h"

namespace cucc {
namespace random {

template <class State> CUCC_HOST_DEVICE auto draw(State *state) { return curand(state); }

// The overloads of normalPair draw two standard normal numbers. The last parameter selects float or
// double.
template <class State> CUCC_HOST_DEVICE Pair<float> normalPair(State *state, float) {
  float radial = uniformFloat(random::draw(state));
  return boxMuller(radial, uniformFloat(random::draw(state)));
}
CUCC_HOST_DEVICE double preciseUniform(curandStateXORWOW *state) {
  uint32_t low = curand(state);
  return uniformDouble(Bits53(low, curand(state)));
}
template <class State> CUCC_HOST_DEVICE double preciseUniform(State *state) {
  return uniformDouble(random::draw(state));
}
CUCC_HOST_DEVICE Pair<double> uniformPair(uint4 words) {
  return {uniformDouble(Bits53(words.x, words.y)), uniformDouble(Bits53(words.z, words.w))};
}
template <class State> CUCC_HOST_DEVICE Pair<double> normalPair(State *state, double) {
  double radial = random::preciseUniform(state);
  return boxMuller(radial, random::preciseUniform(state));
}
CUCC_HOST_DEVICE Pair<double> normalPair(curandStatePhilox4_32_10 *state, double) {
  Pair<double> uniform = uniformPair(curand4(state));
  return boxMuller(uniform.x, uniform.y);
}

/// StandardNormal and LogNormal turn a standard normal number into a result. A state saves the
/// transform's `tag` with its spare result, so that one distribution never returns the other's
/// spare.
struct StandardNormal {
  static constexpr int tag = 1;
  template <class Float> CUCC_HOST_DEVICE Float operator()(Float x) const { return x; }
};
template <class Float> struct LogNormal {
  static constexpr int tag = 2;
  Float mean, deviation;
  CUCC_HOST_DEVICE Float operator()(Float x) const { return exponential(mean + deviation * x); }
};

template <class State, class Float, class Transform>
CUCC_HOST_DEVICE Float spareOrNew(State *state, int &tag, Float &spare, Transform transform) {
  if (tag == Transform::tag) {
    tag = 0;
    return spare;
  }
  Pair<Float> pair = random::normalPair(state, Float());
  tag = Transform::tag;
  spare = transform(pair.y);
  return transform(pair.x);
}

// normalFloat and normalDouble draw one normal number. If the state has no room for a spare, they
// convert a single word with the inverse distribution function. The last parameter makes the first
// overload win where both are viable.
template <class State, class Transform>
CUCC_HOST_DEVICE auto normalFloat(State *state, Transform transform, int)
    -> decltype(+state->boxmuller_extra) {
  return random::spareOrNew(state, state->boxmuller_flag, state->boxmuller_extra, transform);
}
template <class State, class Transform>
CUCC_HOST_DEVICE float normalFloat(State *state, Transform transform, long) {
  return transform(quantileFloat(curand(state)));
}
template <class State, class Transform>
CUCC_HOST_DEVICE auto normalDouble(State *state, Transform transform, int)
    -> decltype(+state->boxmuller_extra_double) {
  return random::spareOrNew(state, state->boxmuller_flag_double, state->boxmuller_extra_double,
                            transform);
}
template <class State, class Transform>
CUCC_HOST_DEVICE double normalDouble(State *state, Transform transform, long) {
  return transform(quantileDouble(curand(state)));
}

template <class Two, class State, class Transform>
CUCC_HOST_DEVICE Two twoNormals(State *state, Transform transform) {
  auto pair = random::normalPair(state, Two().x);
  return {transform(pair.x), transform(pair.y)};
}
template <class Transform>
CUCC_HOST_DEVICE float4 fourFloats(curandStatePhilox4_32_10 *state, Transform transform) {
  uint4 words = curand4(state);
  Pair<float> first = boxMuller(uniformFloat(words.x), uniformFloat(words.y));
  Pair<float> second = boxMuller(uniformFloat(words.z), uniformFloat(words.w));
  return {transform(first.x), transform(first.y), transform(second.x), transform(second.y)};
}
template <class Transform>
CUCC_HOST_DEVICE double4 fourDoubles(curandStatePhilox4_32_10 *state, Transform transform) {
  double2 first = twoNormals<double2>(state, transform),
          second = twoNormals<double2>(state, transform);
  return {first.x, first.y, second.x, second.y};
}

} // namespace random
} // namespace cucc

template <class State> CUCC_HOST_DEVICE float curand_uniform(State *state) {
  return cucc::random::uniformFloat(cucc::random::draw(state));
}
template <class State> CUCC_HOST_DEVICE double curand_uniform_double(State *state) {
  return cucc::random::preciseUniform(state);
}
CUCC_HOST_DEVICE float4 curand_uniform4(curandStatePhilox4_32_10 *state) {
  using cucc::random::uniformFloat;
  uint4 words = curand4(state);
  return {uniformFloat(words.x), uniformFloat(words.y), uniformFloat(words.z),
          uniformFloat(words.w)};
}
CUCC_HOST_DEVICE double2 curand_uniform2_double(curandStatePhilox4_32_10 *state) {
  cucc::random::Pair<double> pair = cucc::random::uniformPair(curand4(state));
  return {pair.x, pair.y};
}
CUCC_HOST_DEVICE double4 curand_uniform4_double(curandStatePhilox4_32_10 *state) {
  double2 first = curand_uniform2_double(state), second = curand_uniform2_double(state);
  return {first.x, first.y, second.x, second.y};
}

#define CUCC_NORMAL_FORMS(Result, suffix, Float, function, ...)                                    \
  template <class State> CUCC_HOST_DEVICE Result curand_normal##suffix(State *state) {             \
    return cucc::random::function(state, cucc::random::StandardNormal() __VA_ARGS__);              \
  }                                                                                                \
  template <class State>                                                                           \
  CUCC_HOST_DEVICE Result curand_log_normal##suffix(State *state, Float mean, Float deviation) {   \
    return cucc::random::function(state,                                                           \
                                  cucc::random::LogNormal<Float>{mean, deviation} __VA_ARGS__);    \
  }
CUCC_NORMAL_FORMS(float, , float, normalFloat, , 0)
CUCC_NORMAL_FORMS(double, _double, double, normalDouble, , 0)
CUCC_NORMAL_FORMS(float2, 2, float, twoNormals<float2>, )
CUCC_NORMAL_FORMS(double2, 2_double, double, twoNormals<double2>, )
CUCC_NORMAL_FORMS(float4, 4, float, fourFloats, )
CUCC_NORMAL_FORMS(double4, 4_double, double, fourDoubles, )
#undef CUCC_NORMAL_FORMS

// These functions are undocumented, but frameworks call them on random words that they generate
// themselves.
template <class Word> CUCC_HOST_DEVICE float _curand_uniform(Word word) {
  return cucc::random::uniformFloat(word);
}
template <class Word> CUCC_HOST_DEVICE double _curand_uniform_double(Word word) {
  return cucc::random::uniformDouble(word);
}
CUCC_HOST_DEVICE double _curand_uniform_double_hq(unsigned int low, unsigned int high) {
  return cucc::random::uniformDouble(cucc::random::Bits53(low, high));
}
CUCC_HOST_DEVICE float2 _curand_box_muller(unsigned int radial, unsigned int angular) {
  auto pair = cucc::random::boxMuller(_curand_uniform(radial), _curand_uniform(angular));
  return {pair.x, pair.y};
}

#endif
