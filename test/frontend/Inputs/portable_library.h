// A third party's header that adapts itself to the compiler.
#pragma once

#if defined(__clang__) || defined(__has_warning)
constexpr bool kSeesClang = true;
#else
constexpr bool kSeesClang = false;
#endif

#ifndef __has_feature
#define __has_feature(name) 0
#endif
