#include "cudafe/source/Text.h"

namespace cucc::cudafe::source {

const Chunk *Text::find(const Chunk &chunk) const {
  auto found = chunkAt.find(chunk.place);
  return found == chunkAt.end() ? nullptr : &chunks[found->second];
}

size_t Text::hash(Span span) const {
  llvm::hash_code code = 0;
  for (unsigned i = span.first; i <= span.last; ++i)
    if (!pieces[i].isCudaAttribute && !pieces[i].text.empty())
      code = llvm::hash_combine(code, pieces[i].text);
  return code;
}

} // namespace cucc::cudafe::source
