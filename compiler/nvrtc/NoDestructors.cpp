// A program may compile while it exits, from a handler or on another thread, and Clang and LLVM
// have static objects that must outlast that. This definition takes the place of the C library's
// within this library, so none of its static objects is ever destroyed.

// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" [[gnu::visibility("hidden")]] int __cxa_atexit(void (*)(void *), void *, void *) {
  return 0;
}
