// Answers as Linux does on a processor without protection keys.
#include <errno.h>

int pkey_alloc(unsigned flags, unsigned rights) {
  (void)flags, (void)rights;
  errno = ENOSPC;
  return -1;
}
