// The distributions of cuRAND's device API. How many words each takes from a state is part of what
// programs see, and depends on the generator.
#ifndef CUCC_RANDOM_DISTRIBUTIONS_H
#define CUCC_RANDOM_DISTRIBUTIONS_H

#include "philox.h"
#include "transforms.h"
#include "xorwow.h"

namespace cucc {
namespace random {

template <class State> CUCC_HOST_DEVICE auto draw(State *state) { return curand(state); }

// Two normal numbers.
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

/// What becomes of a standard normal number. `tag` marks a spare one that it has made.
struct AsItIs {
  static constexpr int tag = 1;
  template <class Real> CUCC_HOST_DEVICE Real operator()(Real x) const { return x; }
};
template <class Real> struct LogNormal {
  static constexpr int tag = 2;
  Real mean, deviation;
  CUCC_HOST_DEVICE Real operator()(Real x) const { return exponential(mean + deviation * x); }
};

template <class State, class Real, class Shape>
CUCC_HOST_DEVICE Real spareOrNew(State *state, int &tag, Real &spare, Shape shape) {
  if (tag == Shape::tag)
    return tag = 0, spare;
  Pair<Real> pair = random::normalPair(state, Real());
  tag = Shape::tag, spare = shape(pair.y);
  return shape(pair.x);
}

// One normal number. A state with no room for a spare takes one word for each.
template <class State, class Shape>
CUCC_HOST_DEVICE auto normalFloat(State *state, Shape shape, int)
    -> decltype(+state->boxmuller_extra) {
  return random::spareOrNew(state, state->boxmuller_flag, state->boxmuller_extra, shape);
}
template <class State, class Shape>
CUCC_HOST_DEVICE float normalFloat(State *state, Shape shape, long) {
  return shape(quantileFloat(curand(state)));
}
template <class State, class Shape>
CUCC_HOST_DEVICE auto normalDouble(State *state, Shape shape, int)
    -> decltype(+state->boxmuller_extra_double) {
  return random::spareOrNew(state, state->boxmuller_flag_double, state->boxmuller_extra_double,
                            shape);
}
template <class State, class Shape>
CUCC_HOST_DEVICE double normalDouble(State *state, Shape shape, long) {
  return shape(quantileDouble(curand(state)));
}

template <class Two, class State, class Shape>
CUCC_HOST_DEVICE Two twoNormals(State *state, Shape shape) {
  auto pair = random::normalPair(state, Two().x);
  return {shape(pair.x), shape(pair.y)};
}
template <class Shape>
CUCC_HOST_DEVICE float4 fourFloats(curandStatePhilox4_32_10 *state, Shape shape) {
  uint4 words = curand4(state);
  Pair<float> first = boxMuller(uniformFloat(words.x), uniformFloat(words.y));
  Pair<float> second = boxMuller(uniformFloat(words.z), uniformFloat(words.w));
  return {shape(first.x), shape(first.y), shape(second.x), shape(second.y)};
}
template <class Shape>
CUCC_HOST_DEVICE double4 fourDoubles(curandStatePhilox4_32_10 *state, Shape shape) {
  double2 first = twoNormals<double2>(state, shape), second = twoNormals<double2>(state, shape);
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

#define CUCC_NORMAL_FORMS(Result, suffix, Real, function, ...)                                     \
  template <class State> CUCC_HOST_DEVICE Result curand_normal##suffix(State *state) {             \
    return cucc::random::function(state, cucc::random::AsItIs() __VA_ARGS__);                      \
  }                                                                                                \
  template <class State>                                                                           \
  CUCC_HOST_DEVICE Result curand_log_normal##suffix(State *state, Real mean, Real deviation) {     \
    return cucc::random::function(state,                                                           \
                                  cucc::random::LogNormal<Real>{mean, deviation} __VA_ARGS__);     \
  }
CUCC_NORMAL_FORMS(float, , float, normalFloat, , 0)
CUCC_NORMAL_FORMS(double, _double, double, normalDouble, , 0)
CUCC_NORMAL_FORMS(float2, 2, float, twoNormals<float2>, )
CUCC_NORMAL_FORMS(double2, 2_double, double, twoNormals<double2>, )
CUCC_NORMAL_FORMS(float4, 4, float, fourFloats, )
CUCC_NORMAL_FORMS(double4, 4_double, double, fourDoubles, )
#undef CUCC_NORMAL_FORMS

// Undocumented, but frameworks call them on words of their own.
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
