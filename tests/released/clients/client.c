// Calls each function of interesting.h. Its arguments go to `interesting_main`.

#include <string.h>

#include "interesting.h"

int main(int count, char **words) {
  // Messages are internal, but any message gets a reply, which must be freed.
  InterestingBytes reply = interesting_call((const uint8_t *)"?", 1);
  if (reply.len == 0 || reply.len > 100000 || reply.data[0] == 0) {
    return 100;
  }
  interesting_free(reply);

  uint8_t args[1024];
  size_t len = 0;
  for (int i = 1; i < count; i++) {
    size_t size = strlen(words[i]) + 1;
    if (len + size > sizeof args) return 101;
    memcpy(args + len, words[i], size);
    len += size;
  }
  return interesting_main(args, len);
}
