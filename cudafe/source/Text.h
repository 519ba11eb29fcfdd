// The user's code as one pass read it: the main file with its own headers in place, cut into units
// that can be copied as they were written, and into pieces that can be edited.
#pragma once

#include <clang/Basic/SourceLocation.h>
#include <clang/Basic/TokenKinds.h>

#include <optional>
#include <string>
#include <vector>

namespace cucc::cudafe::source {

/// A token, a macro invocation or a directive.
struct Unit {
  enum Kind : uint8_t {
    Code,
    Conditional, ///< With the text that it skips.
    Definition,  ///< #define and #undef.
    Directive,   ///< Any other that the output keeps.
    Omitted,
  };

  Kind kind = Code;
  std::string place;   ///< Equal in both passes, and different in each inclusion of a file.
  std::string leading; ///< The white space and comments before it.
  std::string text;
  std::string file;
  unsigned leadingLine = 0, line = 0;
  unsigned firstPiece = 0, pieceCount = 0;

  bool isInvocation = false;
  bool mustExpand = false; ///< It uses a macro that a C++ compiler would not expand alike.
  size_t expansionHash = 0;

  std::string group; ///< For a conditional: the place of its #if.
  /// For a conditional: a C++ compiler cannot be left to decide it.
  bool mustResolve = false;
};

/// A token after macro expansion. A unit without tokens has one empty piece.
struct Piece {
  unsigned unit = 0;
  clang::tok::TokenKind kind = clang::tok::unknown;
  clang::SourceLocation location;
  std::string text;
  unsigned line = 0;
  bool hasSpaceBefore = false;
  bool isCudaAttribute = false; ///< Left out where its macro is expanded.

  std::string before, after;
  std::optional<std::string> replacement;

  bool isEdited() const { return !before.empty() || !after.empty() || replacement; }
};

/// Pieces, from `first` to `last`.
struct Span {
  unsigned first = 0, last = 0;
};

/// A function's definition.
struct Body {
  std::string place, signature;
  Span span;
  bool runsOnHost = false, runsOnDevice = false;
  bool needsOwnCopy = false; ///< Its device side differs from the host's though the text is equal.
};

/// A declaration outside any function.
struct Entity {
  std::string key, name;
  Span span;
  size_t shape = 0; ///< Equal if the two passes mean the same by it, function bodies aside.
  bool isDeviceFunction = false;
};

struct Text {
  std::vector<Unit> units;
  std::vector<Piece> pieces;
  std::vector<Body> bodies;
  std::vector<Entity> entities;
  std::vector<std::string> registrations; ///< Declarations for the end of the output.

  /// Equal for spans that expand to the same tokens.
  size_t hash(Span span) const;
};

} // namespace cucc::cudafe::source
