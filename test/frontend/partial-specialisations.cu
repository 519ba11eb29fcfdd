// A partial specialisation whose integer parameter has another type than the argument is not chosen,
// as with nvcc and g++.
// RUN: %cucc -c %s -o %t.o
#include <array>
#include <type_traits>
#include <utility>

template <class T, class = void> struct Chosen : std::false_type {};
template <int N> struct Chosen<std::array<char, N>> : std::true_type {};
template <size_t N> struct Chosen<std::array<short, N>> : std::true_type {};
template <int... N> struct Chosen<std::index_sequence<N...>> : std::true_type {};
static_assert(!Chosen<std::array<char, 3>>::value);
static_assert(Chosen<std::array<short, 3>>::value);
static_assert(!Chosen<std::index_sequence<1, 2>>::value);

// An array's bound has any type, and a conversion from which nothing is deduced does not count.
template <size_t N> struct Wide {
  using type = void;
};
template <int N> struct Chosen<char[N], typename Wide<N>::type> : std::true_type {};
static_assert(Chosen<char[3]>::value);

// Only the last type counts.
template <int N> struct Narrow {};
template <unsigned N> using Alias = Narrow<N>;
template <int N> struct Chosen<Alias<N>> : std::true_type {};
static_assert(Chosen<Narrow<3>>::value);

template <class T> constexpr bool isChosen = false;
template <int N> constexpr bool isChosen<Wide<N>> = true;
template <int N> constexpr bool isChosen<Narrow<N>> = true;
static_assert(!isChosen<Wide<3>> && isChosen<Narrow<3>>);
