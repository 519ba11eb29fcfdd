// Defines the option table from Options.def. NVRTC shares this header with the cucc command, so it
// must not depend on LLVM.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace cucc::driver {

enum class Option : uint8_t {
#define OPTION(id, ...) id,
#define NO_EFFECT(...)
#define REFUSED(...)
#define NVRTC_ONLY(...)
#include "compiler/Options.def"
  NoEffect,
  Refused,
  NvrtcOnly,
  Unknown, ///< Its value is the whole argument.
  Input,
};

/// The kind of value that an option takes.
enum class Form : uint8_t {
  Flag, ///< Nothing.
  Value,
  Number,
  List,  ///< Splits at commas. Quotes protect commas, and stay in the value.
  Paths, ///< A list whose quotes are dropped.
  Words, ///< A list whose items split further, as they would in the shell that nvcc uses.
};

/// What NVRTC does with an option.
enum class Nvrtc : uint8_t {
  Refuses,
  Ignores,
  Forwards,   ///< Passes it on to the command, by its short name.
  Interprets, ///< nvrtc/Options.cpp has a case for it.
};

struct OptionInfo {
  std::string longSpelling() const { return "--" + std::string(longName); }
  std::string_view singleDashName() const { return shortName.empty() ? longName : shortName; }
  /// Whether `word`, with its dashes and without a value, names this option.
  bool isSpelled(std::string_view word) const {
    if (word.starts_with("--"))
      return word.substr(2) == longName;
    return word.starts_with('-') && word.substr(1) == singleDashName();
  }
  bool isList() const { return form >= Form::List; }

  Option option;
  std::string_view longName, shortName;
  Form form;
  std::string_view value, help;
  Nvrtc nvrtc = Nvrtc::Refuses;
};

inline constexpr OptionInfo kOptions[] = {
#define OPTION(id, longName, shortName, form, ...)                                                 \
  {Option::id, longName, shortName, Form::form, __VA_ARGS__},
#define NO_EFFECT(longName, shortName, form, value, ...)                                           \
  OPTION(NoEffect, longName, shortName, form, value, "", __VA_ARGS__)
#define REFUSED(longName, shortName, form, reason)                                                 \
  OPTION(Refused, longName, shortName, form, "", reason)
#define NVRTC_ONLY(longName, shortName, form, nvrtc)                                               \
  OPTION(NvrtcOnly, longName, shortName, form, "", "", nvrtc)
#include "compiler/Options.def"
};

} // namespace cucc::driver
