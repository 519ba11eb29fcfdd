// Edits a Text by the source locations of the syntax tree. The instances of a template share its
// text, so an edit may be asked for many times, and is made once.
#pragma once

#include "cudafe/source/Text.h"

#include <clang/AST/ASTContext.h>

#include <set>

namespace cucc::cudafe::source {

class Editor {
public:
  /// Of wrappers around the same tokens, the later layer is outside.
  enum class Layer : uint8_t { Storage, Access, Conversion, Operand, Statement };

  Editor(Text &text, clang::ASTContext &ast);

  /// Nothing, if `location` is not in the user's code.
  std::optional<unsigned> pieceAt(clang::SourceLocation location) const;
  std::optional<Span> spanOf(clang::SourceRange range) const;
  /// The next piece of that `kind` from `start` on, outside any brackets that open on the way.
  unsigned findAtSameDepth(unsigned start, llvm::ArrayRef<clang::tok::TokenKind> kinds) const;
  /// The piece of the token before or after `piece`.
  unsigned previous(unsigned piece) const;
  unsigned next(unsigned piece) const;
  std::string spell(Span span) const;

  void wrap(Span span, Layer layer, const llvm::Twine &opening, const llvm::Twine &closing);
  /// Does nothing outside the user's code.
  void wrap(clang::SourceRange range, Layer layer, const llvm::Twine &opening,
            const llvm::Twine &closing);
  void replace(Span span, const llvm::Twine &replacement);

  /// Reports that the construct `what` has no faithful translation.
  void refuse(clang::SourceLocation location, const llvm::Twine &what);

  /// Moves the wrappers into the text.
  void finish();

  Text &text;
  clang::ASTContext &ast;

private:
  struct Wrapper {
    unsigned length;
    Layer layer;
    unsigned first;
    std::string opening, closing;
    auto operator<=>(const Wrapper &) const = default;
  };

  llvm::DenseMap<clang::SourceLocation, unsigned> pieces;
  std::set<Wrapper> wrappers; ///< The innermost first.
};

} // namespace cucc::cudafe::source
