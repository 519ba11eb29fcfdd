// Gives a program one OpenMP runtime, libomp, however the program is linked.
//
// Host code in a .cu file calls libomp, but builds made for nvcc link GCC's libgomp. With both
// linked, omp_get_thread_num() would ask one runtime about the other's threads. So -lcudart also
// links an archive that holds this object. The first reference that only libomp can satisfy pulls
// the object in. Its definitions then override libgomp's for the whole link, which works because
// libomp also implements GCC's entry points.
#include "cucc/abi/objects.h"

#include <climits>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <dlfcn.h>

// Each entry point jumps through a pointer, which bindTargets sets.
#define SYMBOL(name)                                                                               \
  static void *target_##name asm("target." #name) __attribute__((used));                           \
  asm(".pushsection .text; .globl " #name "; .hidden " #name "; .type " #name                      \
      ", @function\n" #name ": jmp *target." #name "(%rip); .popsection");
#include "Symbols.def"
#undef SYMBOL

namespace {

void *openBundledRuntime() {
  Dl_info core;
  dladdr(reinterpret_cast<void *>(&__cucc_register_module), &core);
  int directoryLength = std::strrchr(core.dli_fname, '/') - core.dli_fname;
  char path[PATH_MAX];
  std::snprintf(path, sizeof path, "%.*s/cucc/libomp.so.5", directoryLength, core.dli_fname);
  void *runtime = dlopen(path, RTLD_LAZY | RTLD_NODELETE);
  if (!runtime) {
    std::fprintf(stderr, "cucc: cannot load the OpenMP runtime: %s\n", dlerror());
    std::abort();
  }
  return runtime;
}

/// Runs before the program's own constructors, which may use OpenMP.
__attribute__((constructor(101))) void bindTargets() {
  // libomp aborts if two copies are active, so prefer a copy that the process has already loaded.
  void *loaded = dlopen("libomp.so.5", RTLD_LAZY | RTLD_NOLOAD), *bundled = openBundledRuntime();
  [[maybe_unused]] auto find = [&](const char *name) {
    void *address = loaded ? dlsym(loaded, name) : nullptr;
    return address ? address : dlsym(bundled, name);
  };
#define SYMBOL(name) target_##name = find(#name);
#include "Symbols.def"
}

} // namespace
