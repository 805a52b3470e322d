#include "butai/core/internal/thread_priority.hpp"

#if defined(_WIN32)
#include <windows.h>
#elif defined(__APPLE__)
#include <pthread.h>
#elif defined(__linux__)
#include <sched.h>
#include <sys/resource.h>
#endif

namespace butai {

// If the system refuses, the thread merely runs as before.
void runInBackground() {
#if defined(_WIN32)
  SetThreadPriority(GetCurrentThread(), THREAD_PRIORITY_BELOW_NORMAL);
#elif defined(__APPLE__)
  pthread_set_qos_class_self_np(QOS_CLASS_UTILITY, 0);
#elif defined(__linux__)
  // Both are a thread's own here. A batch thread that wakes never takes the core from the one that woke it.
  constexpr int kNiceness = 10;
  const sched_param unused = {};
  sched_setscheduler(0, SCHED_BATCH, &unused);
  setpriority(PRIO_PROCESS, 0, kNiceness);
#endif
}

}  // namespace butai
