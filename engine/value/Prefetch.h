#pragma once

namespace stagelight {

#if defined(__GNUC__)
// Unless it is inlined first, GCC takes this for a function without effects and drops the calls.
[[gnu::always_inline]] inline void prefetch(const void *address) {
    __builtin_prefetch(address);
}
#else
inline void prefetch(const void * /*address*/) {}
#endif

} // namespace stagelight
