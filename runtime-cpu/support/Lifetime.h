// Objects that live as long as the process or a thread. Unlike static and thread_local ones, they
// still work in the program's static destructors, which often call CUDA.
#pragma once

#include <pthread.h>

namespace cucc::runtime {

template <class T> T &immortal() {
  static T &object = *new T;
  return object;
}

template <class T> class PerThread {
public:
  static T &get() {
    if (!object) [[unlikely]]
      create();
    return *object;
  }

private:
  [[gnu::noinline]] static void create() {
    static const pthread_key_t key = [] {
      pthread_key_t created;
      pthread_key_create(&created, [](void *ending) {
        delete static_cast<T *>(ending);
        object = nullptr;
      });
      return created;
    }();
    object = new T;
    pthread_setspecific(key, object);
  }

  [[gnu::tls_model("initial-exec")]] static inline thread_local T *object = nullptr;
};

} // namespace cucc::runtime
