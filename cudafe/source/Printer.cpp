#include "cudafe/source/Printer.h"

#include <clang/Basic/CharInfo.h>
#include <llvm/Support/raw_ostream.h>

using namespace llvm;

namespace cucc::cudafe::source {
namespace {

/// Up to this many blank lines read better than a #line.
constexpr unsigned kMostBlankLines = 3;

/// Whether `left` and `right` would run together into one identifier or number.
bool wouldJoin(StringRef left, StringRef right) {
  return !left.empty() && !right.empty() && clang::isAsciiIdentifierContinue(left.back()) &&
         clang::isAsciiIdentifierContinue(right.front());
}

class Printer {
public:
  explicit Printer(const Text &host) : host(host) {}

  /// Prints the first of `items`, or the whole macro invocation that it begins. Returns the number
  /// of items consumed.
  size_t printFront(ArrayRef<Item> items) {
    const Item &item = items.front();
    if (!item.text) {
      write(item.inserted);
      return 1;
    }
    const Piece &piece = item.text->pieces[item.piece];
    const Chunk &chunk = item.text->chunks[piece.chunk];
    if (item.piece == chunk.firstPiece) {
      if (!(item.isOmitted && StringRef(chunk.leading).trim().empty()))
        writeLeading(chunk);
      if (item.isOmitted)
        return 1;
      if (chunk.kind != Chunk::Code) {
        writeDirective(chunk);
        return 1;
      }
      if (chunk.isInvocation && canCopy(chunk, items)) {
        const Item &last = items[chunk.pieceCount - 1];
        write(piece.before + chunk.text + last.text->pieces[last.piece].after);
        return chunk.pieceCount;
      }
    }
    if (piece.isCudaAttribute)
      write(piece.before + piece.after);
    else
      writeToken(chunk, piece);
    return 1;
  }

  std::string output;

private:
  /// Whether `items` begin with all of the invocation `chunk`, edited at most at its two ends.
  bool canCopy(const Chunk &chunk, ArrayRef<Item> items) const {
    const Chunk *onHost = host.find(chunk);
    if (chunk.mustExpand || !onHost || onHost->expansionHash != chunk.expansionHash ||
        items.size() < chunk.pieceCount)
      return false;
    return all_of(enumerate(items.take_front(chunk.pieceCount)), [&](auto entry) {
      const Item &item = entry.value();
      if (!item.text)
        return false;
      const Piece &piece = item.text->pieces[item.piece];
      const Chunk &owner = item.text->chunks[piece.chunk];
      bool isEditedInside = piece.replacement || (!piece.before.empty() && entry.index() != 0) ||
                            (!piece.after.empty() && entry.index() + 1 != chunk.pieceCount);
      return !isEditedInside && owner.place == chunk.place &&
             item.piece - owner.firstPiece == entry.index();
    });
  }

  void write(StringRef text) {
    if (mustEndLine && !text.empty() && !text.starts_with('\n') && !text.starts_with('\r'))
      endLine();
    mustEndLine &= text.empty();
    output += text;
    line += text.count('\n');
  }

  void endLine() {
    mustEndLine = false;
    write("\n");
  }

  void moveTo(const std::string &targetFile, unsigned targetLine) {
    if (targetFile == file && targetLine >= line && targetLine <= line + kMostBlankLines) {
      write(std::string(targetLine - line, '\n'));
      return;
    }
    raw_string_ostream stream(output);
    stream << (StringRef(output).ends_with('\n') || output.empty() ? "" : "\n") << "#line "
           << targetLine;
    if (targetFile != file) {
      stream << " \"";
      stream.write_escaped(targetFile) << '"';
    }
    stream << '\n';
    file = targetFile;
    line = targetLine;
    mustEndLine = false;
  }

  void writeLeading(const Chunk &chunk) {
    StringRef leading = chunk.leading;
    unsigned first = chunk.leadingLine;
    // A #line will be written, so the blank lines after it can be skipped.
    if (chunk.file != file || first != line)
      while (leading.contains('\n') && leading.split('\n').first.trim().empty()) {
        leading = leading.split('\n').second;
        ++first;
      }
    moveTo(chunk.file, first);
    write(leading);
  }

  void writeDirective(const Chunk &chunk) {
    if (!StringRef(output).substr(output.rfind('\n') + 1).trim().empty() && chunk.leading.empty())
      endLine();
    write(chunk.text);
    mustEndLine = true;
  }

  void writeToken(const Chunk &chunk, const Piece &piece) {
    // The arguments of a macro keep their lines.
    if (piece.line > line && chunk.file == file)
      write(std::string(piece.line - line, '\n'));
    else if (piece.hasSpaceBefore || (chunk.isInvocation && wouldJoin(output, piece.text)))
      write(" ");
    write(piece.before);
    write(piece.replacement.value_or(chunk.isInvocation ? piece.text : chunk.text));
    write(piece.after);
  }

  const Text &host;
  std::string file;
  unsigned line = 0;
  bool mustEndLine = false; ///< A directive has just been written.
};

} // namespace

std::string print(ArrayRef<Item> items, const Text &host) {
  Printer printer(host);
  while (!items.empty())
    items = items.drop_front(printer.printFront(items));
  return StringRef(printer.output).rtrim().str() + "\n";
}

} // namespace cucc::cudafe::source
