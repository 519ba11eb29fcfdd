// A long name first loses its parameters and namespaces. If that is not enough, it keeps only the
// template arguments that occur in the fewest other names, as those tell which kernel it is:
//
//   launch<ParallelFor<Reducer<Heat<float>, ...>, RangePolicy<..., Rank<3u>>>>

#include "runtime-cpu/profile/ShortNames.h"

#include "runtime-cpu/support/Error.h"

#include <algorithm>
#include <numeric>
#include <ranges>
#include <unordered_map>
#include <vector>

namespace cucc::runtime {
namespace {

constexpr size_t kLongestName = 160;
/// Brackets that hold no more than this many characters are kept or dropped whole.
constexpr size_t kShortList = 32;
constexpr size_t kNone = std::string::npos;

bool isDigit(char c) { return c >= '0' && c <= '9'; }
bool isInWord(char c) { return isDigit(c) || c == '_' || ((c | ' ') >= 'a' && (c | ' ') <= 'z'); }

/// Returns the position of the matching bracket for each bracket, and kNone for other characters.
std::vector<size_t> matchBrackets(std::string_view text) {
  constexpr std::string_view kOpening = "<(", kClosing = ">)";
  std::vector<size_t> partners(text.size(), kNone), open;
  for (size_t at = 0; at < text.size(); ++at)
    if (kOpening.find(text[at]) != kNone) {
      open.push_back(at);
    } else if (!open.empty() && text[at] == kClosing[kOpening.find(text[open.back()])]) {
      partners[partners[at] = open.back()] = at;
      open.pop_back();
    }
  return partners;
}

/// The C++ library does not demangle a name of over 1024 characters. This lists the identifiers and
/// integers in such a name, as if they were its template arguments.
std::string listParts(std::string_view mangled) {
  std::string text;
  const auto takeNumber = [&] {
    const std::string digits(mangled.begin(), std::ranges::find_if_not(mangled, isDigit));
    mangled.remove_prefix(digits.size());
    return strtoull(digits.c_str(), nullptr, 10);
  };
  for (bool followsName = true; !mangled.empty();) {
    if (isDigit(mangled[0])) {
      text += text.empty() ? "" : followsName ? "::" : text.find('<') == kNone ? "<" : ", ";
      const size_t length = takeNumber();
      text += mangled.substr(0, length);
      mangled.remove_prefix(std::min(length, mangled.size()));
      followsName = true;
      continue;
    }
    followsName = false;
    if (mangled.size() > 2 && mangled[0] == 'L' && isDigit(mangled[2]) && mangled[1] >= 'a') {
      mangled.remove_prefix(2);
      text += ' ' + std::to_string(takeNumber());
    } else if (const size_t end = mangled.find_first_not_of("0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ");
               (mangled[0] == 'S' || mangled[0] == 'T') && end != kNone && mangled[end] == '_') {
      mangled.remove_prefix(end + 1); // This refers to an earlier part by a number.
    } else {
      mangled.remove_prefix(1);
    }
  }
  return text.find('<') == kNone ? text : text + '>';
}

std::string withoutSignature(std::string_view name) {
  if (name.starts_with("void "))
    name.remove_prefix(name.find(' ') + 1);
  return std::string(name.ends_with(')') ? name.substr(0, matchBrackets(name).back()) : name);
}

/// Keeps a qualifier that is a function or a template, which says where a lambda or a tag is from.
std::string withoutNamespaces(std::string_view name) {
  constexpr std::string_view kAnonymous = "(anonymous namespace)::";
  std::string text;
  while (!name.empty())
    if (name.starts_with(kAnonymous)) {
      name.remove_prefix(kAnonymous.size());
    } else if (name.starts_with("::") && !text.empty() && isInWord(text.back())) {
      text.erase(std::find_if_not(text.rbegin(), text.rend(), isInWord).base(), text.end());
      name.remove_prefix(2);
    } else {
      if (!name.starts_with(" >"))
        text += name[0];
      name.remove_prefix(1);
    }
  return text;
}

/// A name as a tree, in which each argument in a long list is a child.
class NameTree {
public:
  using Frequencies = std::unordered_map<std::string, size_t>;

  explicit NameTree(std::string name) : text(std::move(name)), owners(text.size()), nodes(1) {
    const std::vector<size_t> partners = matchBrackets(text);
    size_t node = 0, endOfShortList = 0;
    const auto addChild = [&](size_t parent, size_t place) {
      nodes.push_back({parent, place});
      return nodes.size() - 1;
    };
    for (size_t at = 0; at < text.size(); ++at) {
      const bool isBracket = partners[at] != kNone && at >= endOfShortList;
      if (isBracket && partners[at] < at)
        node = nodes[node].parent;
      else if (text[at] == ',' && node && at >= endOfShortList)
        node = addChild(nodes[node].parent, nodes[node].place + 1);
      nodes[owners[at] = node].own += text[at];
      if (isBracket && partners[at] > at + kShortList)
        node = addChild(node, 0);
      else if (isBracket && partners[at] > at)
        endOfShortList = partners[at] + 1;
    }
    for (Node &each : nodes) {
      constexpr size_t kShortestTelling = 8;
      each.key = each.own.substr(std::min(each.own.find_first_not_of(", "), each.own.size()));
      // An argument such as `true` means something only in its place.
      if (each.key.size() < kShortestTelling)
        each.key += ' ' + nodes[each.parent].own + std::to_string(each.place);
    }
  }

  void countIn(Frequencies &frequencies) const {
    for (std::set<std::string_view> seen; const Node &node : nodes)
      frequencies[node.key] += seen.insert(node.key).second;
  }

  std::string shorten(const Frequencies &frequencies) const {
    if (text.size() <= kLongestName)
      return text;
    std::vector<size_t> order(nodes.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order.begin() + 1, order.end(), {}, [&](size_t node) {
      return std::pair(frequencies.at(nodes[node].key), node);
    });
    std::vector<bool> isShown(nodes.size());
    std::set<std::string_view> seen;
    size_t length = 0;
    for (const size_t wanted : order) {
      size_t more = 0;
      for (size_t node = wanted; node && !isShown[node]; node = nodes[node].parent)
        more += nodes[node].own.size() + sizeof "...";
      if (wanted && (length + more > kLongestName || !seen.insert(nodes[wanted].key).second))
        continue;
      length += wanted ? more : nodes[0].own.size();
      for (size_t node = wanted; !isShown[node]; node = nodes[node].parent)
        isShown[node] = true;
    }
    std::string shown;
    for (size_t at = 0; at < text.size(); ++at)
      if (isShown[owners[at]])
        shown += text[at];
      else if (isShown[owners[at - 1]])
        shown += text[at] == ',' ? ", ..." : "...";
    return shown;
  }

private:
  struct Node {
    size_t parent = 0, place = 0;
    std::string own = {}; ///< The characters that belong to none of its children.
    std::string key = {}; ///< Identifies the same argument in other names.
  };

  const std::string text;
  std::vector<size_t> owners; ///< The node of each character.
  std::vector<Node> nodes;
};

std::string truncated(std::string text) {
  size_t end = kLongestName + kShortList;
  if (text.size() <= end)
    return text;
  while (end && (text[end] & 0xc0) == 0x80) // This byte continues a character of UTF-8.
    --end;
  return text.substr(0, end) + "...";
}

} // namespace

std::map<std::string, std::string> shortenNames(const std::set<std::string> &names) {
  std::map<std::string, std::string> shortened;
  std::map<std::string, NameTree> trees;
  NameTree::Frequencies frequencies;
  for (const std::string &name : names) {
    std::string text = demangle(name.c_str());
    if (text.size() <= kLongestName || !name.starts_with("_Z")) {
      shortened[name] = truncated(text);
      continue;
    }
    text = text.starts_with("_Z") ? listParts(text) : withoutSignature(text);
    trees.try_emplace(name, text.size() <= kLongestName ? text : withoutNamespaces(text))
        .first->second.countIn(frequencies);
  }
  for (const auto &[name, tree] : trees)
    shortened[name] = truncated(tree.shorten(frequencies));

  std::map<std::string, size_t> sharers, numbers;
  for (const std::string &text : std::views::values(shortened))
    ++sharers[text];
  for (std::string &text : std::views::values(shortened))
    if (sharers[text] > 1)
      text += " #" + std::to_string(++numbers[text]);
  return shortened;
}

} // namespace cucc::runtime
