// Usage: open_library TIMES LIBRARY [ARGUMENT...]. Calls the library's main, if it has one.
#include <dlfcn.h>
#include <stdlib.h>

int main(int count, char **arguments) {
  int status = 0;
  for (int i = 0; i < atoi(arguments[1]) && !status; ++i) {
    void *library = dlopen(arguments[2], RTLD_NOW);
    if (!library)
      return 1;
    int (*entry)(int, char **) = (int (*)(int, char **))dlsym(library, "main");
    status = entry ? entry(count - 2, arguments + 2) : 0;
    dlclose(library);
  }
  return status;
}
