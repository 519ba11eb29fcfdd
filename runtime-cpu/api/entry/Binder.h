// Turns the C arguments of an entry point into the typed parameters of a core function. The type of
// each parameter says what is checked before the core function runs:
//
//   Parameter                 Argument        The call is refused if
//   Context &, first          none            there is no current context, or it has failed
//   Convention, first         none
//   Stream &                  a stream        the stream is not live, or its context has failed
//   StreamHandle              a stream        (the core function resolves it, if it needs to)
//   KernelHandle              a kernel        the kernel is not registered
//   Graph &, Pool &, ...      a handle        the handle is not live
//   any other reference       a pointer       the pointer is null
//   a value                   a value         (it is converted as Conversions.h allows)
#pragma once

#include "runtime-cpu/api/entry/Conversions.h"
#include "runtime-cpu/device/Caller.h"
#include "runtime-cpu/graph/Executable.h"
#include "runtime-cpu/memory/Array.h"
#include "runtime-cpu/stream/Pool.h"

namespace cucc::runtime {

/// The function that looks up a T by its handle. If only one file needs the finder of a class, the
/// specialisation is in that file.
template <class T> inline constexpr auto kFinder = nullptr;
template <> inline constexpr auto kFinder<Array> = Arrays::get;
template <> inline constexpr auto kFinder<Mipmap> = Mipmaps::get;
template <> inline constexpr auto kFinder<Executable> = Executables::get;
template <> inline constexpr auto kFinder<Graph> = Graphs::get;
template <> inline constexpr auto kFinder<Node> = Nodes::get;
template <> inline constexpr auto kFinder<Pool> = Pools::get;

/// Refuses the call because an argument is null. `position` counts from 1.
[[noreturn]] void refuseNullArgument(unsigned position);

/// Binds the arguments of one call, from left to right.
class Binder {
public:
  explicit Binder(Convention convention) : convention(convention) {}

  template <class Parameter, class Argument> Parameter bind(Argument argument) {
    using T = std::remove_cvref_t<Parameter>;
    ++position;
    if constexpr (std::is_same_v<T, StreamHandle>) {
      return {argument, convention};
    } else if constexpr (std::is_same_v<T, Stream>) {
      return Stream::resolve({argument, convention});
    } else if constexpr (std::is_same_v<T, KernelHandle>) {
      return requireKernel(argument);
    } else if constexpr (!std::is_reference_v<Parameter>) {
      return convert<T>(argument);
    } else if constexpr (!std::is_null_pointer_v<decltype(kFinder<T>)>) {
      return find(kFinder<T>, argument);
    } else {
      if (!argument) [[unlikely]]
        refuseNullArgument(position);
      return *convert<std::remove_reference_t<Parameter> *>(argument);
    }
  }

  /// Binds a leading `Context &` or `Convention` parameter, which has no matching C argument.
  template <class Parameter> Parameter bind(Convention) {
    if constexpr (std::is_same_v<Parameter, Convention>)
      return convention;
    else
      return Caller::self().usableContext(convention.api);
  }

private:
  template <class T, class Handle, class Argument>
  static T &find(T &(*finder)(Handle), Argument argument) {
    return finder(convert<Handle>(argument));
  }

  const Convention convention;
  unsigned position = 0;
};

} // namespace cucc::runtime
