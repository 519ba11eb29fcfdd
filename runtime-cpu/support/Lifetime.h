// Objects that live as long as the process or a thread. Unlike static and thread_local objects,
// they still work in the program's static destructors, which often call CUDA.
#pragma once

#include <mutex>
#include <pthread.h>

namespace cucc::runtime {

template <class T> T &immortal() {
  static T &object = *new T;
  return object;
}

/// Gives access to immortal<T>(), and holds the lock of its member `mutex` meanwhile.
template <class T> class Locked : public std::unique_lock<decltype(T::mutex)> {
public:
  [[gnu::always_inline]] Locked() : Locked(immortal<T>()) {}

  T &operator*() const { return object; }
  T *operator->() const { return &object; }

private:
  [[gnu::always_inline]] explicit Locked(T &object)
      : Locked::unique_lock(object.mutex), object(object) {}

  T &object;
};

/// One T for each thread, which is made at first use and destroyed when the thread ends.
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
