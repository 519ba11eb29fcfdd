#include "compiler/nvrtc/Options.h"

#include <algorithm>
#include <string_view>

namespace cucc::nvrtc {
namespace {

enum class Action {
  Flag,        ///< The command has it too.
  Value,       ///< The same, with a value.
  Ignore,      ///< It only tunes a GPU's code or NVRTC itself.
  IgnoreValue, ///< The same, with a value.
  Architecture,
  Define,
  Undefine,
  Relocatable,
  DefaultDevice,
  NoSourceInclude,
};

struct Option {
  std::string_view longName, shortName;
  Action action;
};

constexpr Option kOptions[] = {
    {"Ofast-compile", "Ofc", Action::IgnoreValue},
    {"brief-diagnostics", "brief-diag", Action::IgnoreValue},
    {"builtin-initializer-list", "builtin-initializer-list", Action::IgnoreValue},
    {"builtin-move-forward", "builtin-move-forward", Action::IgnoreValue},
    {"define-macro", "D", Action::Define},
    {"device-as-default-execution-space", "default-device", Action::DefaultDevice},
    {"device-c", "dc", Action::Relocatable},
    {"device-debug", "G", Action::Flag},
    {"device-float128", "device-float128", Action::Ignore},
    {"device-int128", "device-int128", Action::Ignore},
    {"device-w", "dw", Action::Ignore},
    {"diag-suppress", "diag-suppress", Action::IgnoreValue},
    {"diag-warn", "diag-warn", Action::IgnoreValue},
    {"disable-warnings", "w", Action::Flag},
    {"display-error-number", "err-no", Action::Ignore},
    {"dopt", "dopt", Action::IgnoreValue},
    {"extensible-whole-program", "ewp", Action::Ignore},
    {"extra-device-vectorization", "extra-device-vectorization", Action::Ignore},
    {"fmad", "fmad", Action::Value},
    {"frandom-seed", "frandom-seed", Action::IgnoreValue},
    {"ftz", "ftz", Action::Value},
    {"generate-line-info", "lineinfo", Action::Flag},
    {"gpu-architecture", "arch", Action::Architecture},
    {"include-path", "I", Action::Value},
    {"maxrregcount", "maxrregcount", Action::IgnoreValue},
    {"minimal", "minimal", Action::Ignore},
    {"modify-stack-limit", "modify-stack-limit", Action::IgnoreValue},
    {"no-cache", "no-cache", Action::Ignore},
    {"no-display-error-number", "no-err-no", Action::Ignore},
    {"no-source-include", "no-source-include", Action::NoSourceInclude},
    {"pch", "pch", Action::Ignore},
    {"pre-include", "include", Action::Value},
    {"prec-div", "prec-div", Action::Value},
    {"prec-sqrt", "prec-sqrt", Action::Value},
    {"ptxas-options", "Xptxas", Action::IgnoreValue},
    {"relocatable-device-code", "rdc", Action::Value},
    {"restrict", "restrict", Action::Ignore},
    {"split-compile", "split-compile", Action::IgnoreValue},
    {"std", "std", Action::Value},
    {"undefine-macro", "U", Action::Undefine},
    {"use_fast_math", "use_fast_math", Action::Flag},
    {"warning-as-error", "Werror", Action::Value},
};

bool takesValue(Action action) {
  return action != Action::Flag && action != Action::Ignore && action != Action::Relocatable &&
         action != Action::DefaultDevice && action != Action::NoSourceInclude;
}

/// Returns the option that `word` begins with, and leaves its value in `word`.
const Option *takeOption(std::string_view &word) {
  std::string_view name = word.substr(0, word.find_first_of("= "));
  const Option *option = std::ranges::find_if(kOptions, [&](const Option &each) {
    return name == "--" + std::string(each.longName) || name == "-" + std::string(each.shortName);
  });
  if (option == std::end(kOptions)) {
    // A one-letter option may touch its value.
    name = word.substr(0, 2);
    option = std::ranges::find_if(kOptions, [&](const Option &each) {
      return takesValue(each.action) && name == "-" + std::string(each.shortName);
    });
  }
  word.remove_prefix(std::min(word.find_first_not_of("= ", name.size()), word.size()));
  return option == std::end(kOptions) ? nullptr : option;
}

void apply(Options &options, const Option &option, std::string value) {
  std::string spelling = "--" + std::string(option.longName);
  switch (option.action) {
  case Action::Architecture:
    options.wantsCubin = value.starts_with("sm_");
    [[fallthrough]];
  case Action::Value:
    spelling += "=" + value;
    [[fallthrough]];
  case Action::Flag:
    options.arguments.push_back(spelling);
    break;
  case Action::Define: // The command would split the value at its commas.
    if (size_t equals = value.find('='); equals != std::string::npos)
      value[equals] = ' ';
    else
      value += " 1";
    options.preamble += "#define " + value + "\n";
    break;
  case Action::Undefine:
    options.preamble += "#undef " + value + "\n";
    break;
  case Action::Relocatable:
    options.arguments.emplace_back("-rdc=true");
    break;
  case Action::DefaultDevice:
    options.preamble += "#pragma clang force_cuda_host_device begin\n";
    break;
  case Action::NoSourceInclude:
    options.searchesBesideSource = false;
    break;
  case Action::Ignore:
  case Action::IgnoreValue:
    break;
  }
}

} // namespace

Options readOptions(std::span<const char *const> words) {
  Options options;
  for (size_t i = 0; i < words.size(); ++i) {
    std::string_view word = words[i], value = word;
    if (word.empty())
      continue;
    const Option *option = takeOption(value);
    if (option && takesValue(option->action) && value.empty() && i + 1 < words.size())
      value = words[++i];
    if (!option || takesValue(option->action) == value.empty()) {
      options.error = "nvrtc: error: the option '" + std::string(word) + "' is not supported\n";
      break;
    }
    apply(options, *option, std::string(value));
  }
  return options;
}

} // namespace cucc::nvrtc
