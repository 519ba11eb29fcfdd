// The user's code as one side read it: the main file, with the user's headers in place of their
// #includes. It is cut into chunks, which can be copied to the output as they were written, and
// each chunk into the pieces that it expands to, which can be edited:
//
//   chunks   | x | = | TWICE(y)  | ; | #endif |
//   pieces   | x | = | 2 | * | y | ; |        |
#pragma once

#include <clang/Basic/SourceLocation.h>
#include <clang/Basic/TokenKinds.h>
#include <llvm/ADT/Hashing.h>
#include <llvm/ADT/StringMap.h>

#include <optional>
#include <string>
#include <vector>

namespace cucc::cudafe::source {

/// A token, a macro invocation or a directive.
struct Chunk {
  enum Kind : uint8_t {
    Code,
    Conditional, ///< #if, #else and the like, with any text that the directive skips.
    Definition,  ///< #define and #undef.
    Directive,   ///< Any other directive that the output keeps.
    Omitted,
  };

  Kind kind = Code;
  std::string place;   ///< Its file and offset. Equal on both sides, and unique to an inclusion.
  std::string leading; ///< The white space and comments before it.
  std::string text;
  std::string file;
  unsigned leadingLine = 0, line = 0;
  unsigned firstPiece = 0, pieceCount = 0;

  bool isInvocation = false;
  /// Whether it uses a macro that a C++ compiler would expand differently.
  bool mustExpand = false;
  size_t expansionHash = 0;

  std::string group; ///< For a conditional: the place of its #if.
  /// For a conditional: whether cucc must decide it, because a C++ compiler could not.
  bool mustResolve = false;
};

/// A token after macro expansion. A chunk without tokens has one empty piece.
struct Piece {
  unsigned chunk = 0;
  clang::tok::TokenKind kind = clang::tok::unknown;
  clang::SourceLocation location;
  std::string text;
  unsigned line = 0;
  bool hasSpaceBefore = false;
  bool isCudaAttribute = false; ///< Such a piece is left out if its macro is expanded.

  /// The edits: text to insert before and after the token, and text to replace it.
  std::string before, after;
  std::optional<std::string> replacement;

  bool isEdited() const { return !before.empty() || !after.empty() || replacement; }
};

/// The pieces from `first` to `last`, inclusive. The index of a piece converts to a span of one.
struct Span {
  Span(unsigned first, unsigned last) : first(first), last(last) {}
  Span(unsigned only = 0) : Span(only, only) {}

  unsigned first, last;
};

/// A function's definition.
struct Body {
  std::string place, signature;
  Span span;
  bool runsOnHost = false, runsOnDevice = false;
  bool needsOwnCopy = false; ///< The device's edits would be wrong on the host.
};

/// A declaration outside any function.
struct Declaration {
  std::string key, name;
  Span span;
  size_t fingerprint = 0; ///< Equal if both sides mean the same, function bodies aside.
  bool isDeviceFunction = false;
};

struct Text {
  std::vector<Chunk> chunks;
  std::vector<Piece> pieces;
  std::vector<Body> bodies;
  std::vector<Declaration> declarations;
  std::vector<std::string> registrations; ///< Declarations for the end of the output.

  llvm::StringMap<unsigned> chunkAt; ///< The index of the chunk at each place.

  const Chunk &chunkOf(unsigned piece) const { return chunks[pieces[piece].chunk]; }

  /// Returns this side's version of a chunk of either side, or null if this side did not read it.
  const Chunk *find(const Chunk &chunk) const {
    auto found = chunkAt.find(chunk.place);
    return found == chunkAt.end() ? nullptr : &chunks[found->second];
  }

  /// Returns a hash that is equal for spans that expand to the same tokens.
  size_t hash(Span span) const {
    llvm::hash_code code = 0;
    for (unsigned i = span.first; i <= span.last; ++i)
      if (!pieces[i].isCudaAttribute && !pieces[i].text.empty())
        code = llvm::hash_combine(code, pieces[i].text);
    return code;
  }
};

} // namespace cucc::cudafe::source
