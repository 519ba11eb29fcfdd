#include "runtime-cpu/engine/Fiber.h"

#include "runtime-cpu/support/Cpu.h"

#include <atomic>
#include <bit>
#include <new>

namespace cucc::runtime {

constexpr size_t kStacksPerSlab = 32;

void Fiber::arrive(Transfer from, void *fakeStack) {
  auto *previous = static_cast<Fiber *>(from.data);
  if (previous)
    previous->context = from.fctx;
  if (!__sanitizer_finish_switch_fiber)
    return;
  const void *bottom;
  size_t bytes;
  __sanitizer_finish_switch_fiber(fakeStack, &bottom, &bytes);
  if (previous) // This is the only way to learn the bounds of an OS thread's own stack.
    previous->stack = {static_cast<char *>(const_cast<void *>(bottom)), bytes};
}

void Fiber::switchUnderSanitizer(Fiber &next) {
  void *fakeStack = nullptr;
  __sanitizer_start_switch_fiber(&fakeStack, next.stack.bottom, next.stack.bytes);
  const Transfer from = boost::context::detail::jump_fcontext(next.context, this);
  arrive(from, fakeStack);
}

Trace Fiber::trace() {
  using namespace boost::context::detail;
  Trace found;
  ontop_fcontext(context, &found, [](Transfer from) {
    *static_cast<Trace *>(from.data) = Trace::here();
    return jump_fcontext(from.fctx, nullptr);
  });
  return found;
}

void StackPool::requireBytes(size_t bytes) {
  if (bytes <= stackBytes)
    return;
  clear();
  stackBytes = alignUp(bytes, 2 * pageBytes());
}

void StackPool::reclaimAll() {
  available = stacks;
  for (const Stack &stack : stacks)
    setPoisoned(stack.bottom, stack.bytes, false);
}

bool StackPool::grow() {
  const size_t index = stacks.size(), stride = stackBytes + pageBytes();
  try {
    if (index == slabs.size() * kStacksPerSlab) {
      stacks.reserve(std::bit_ceil(index + kStacksPerSlab));
      available.reserve(stacks.capacity());
      valgrindIds.reserve(stacks.capacity());
      slabs.emplace_back(kStacksPerSlab * stride);
      madvise(slabs.back().begin(), slabs.back().size(), MADV_NOHUGEPAGE);
    }
  } catch (const std::bad_alloc &) {
    return false;
  }
  char *guardPage = slabs.back().begin() + index % kStacksPerSlab * stride;
  guard(guardPage);
  // Stagger the tops of the stacks. At the same offset in their pages, they would all compete for a
  // few cache sets.
  const size_t stagger = index * 5 * cpu::kCacheLine % (3 * kKiB);
  stacks.push_back({guardPage + pageBytes(), stackBytes - stagger});
  available.push_back(stacks.back());
  valgrindIds.push_back(VALGRIND_STACK_REGISTER(guardPage + pageBytes(), guardPage + stride - 1));
  return true;
}

static std::atomic<size_t> protectedPagesInProcess;

void StackPool::guard(char *page) {
  constexpr int kInstallGuard = 102; // MADV_GUARD_INSTALL, which Linux has since 6.13.
  if (madvise(page, pageBytes(), kInstallGuard) == 0)
    return;
  // Each protected page uses up two of the 65530 mappings that a process may have by default.
  constexpr size_t kMostProtectedPages = 20000;
  ++protectedPages;
  if (++protectedPagesInProcess <= kMostProtectedPages)
    mprotect(page, pageBytes(), PROT_NONE);
}

void StackPool::clear() {
  protectedPagesInProcess -= std::exchange(protectedPages, 0);
  for (const unsigned id : std::exchange(valgrindIds, {}))
    VALGRIND_STACK_DEREGISTER(id);
  slabs.clear();
  stacks.clear();
  available.clear();
}

} // namespace cucc::runtime
