// Lets the tests start programs under the thread sanitizer.
#if defined(__has_feature)
#if __has_feature(thread_sanitizer)
#include <sched.h>

#include <cstdarg>

extern "C" int __interceptor_clone(int (*)(void*), void*, int, void*, ...);

/// QProcess lets its child share the parent's memory, which the thread sanitizer cannot follow.
extern "C" int clone(int (*start)(void*), void* stack, int flags, void* argument, ...) noexcept
{
    std::va_list more;
    va_start(more, argument);
    int* const descriptor = va_arg(more, int*);
    va_end(more);
    return __interceptor_clone(start, stack, flags & ~CLONE_VM, argument, descriptor, nullptr,
                               nullptr);
}
#endif
#endif
