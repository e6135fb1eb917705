// The engine's speed on a GPU is bound by the fetching of its instructions, and unrolled loops would multiply
// them. nvcc has no option against unrolling, so every loop after this file gets the pragma. Code that wants
// its loops unrolled undefines `for`. All other headers that the engine uses are read first.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <limits>
#include <new>
#include <numeric>
#include <optional>
#include <span>
#include <tuple>
#include <utility>

#include "sequence/packed_sequence.hpp"

#ifdef __CUDA_ARCH__
#define for _Pragma("unroll 1") for
#define while _Pragma("unroll 1") while
#endif
