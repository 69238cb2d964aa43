// Warp-level primitives. Without nvcc, emulator.h provides them, so that the kernels can be tested on a CPU.
#pragma once
#include <stdint.h>
typedef uint32_t u32;
typedef unsigned long long u64;

#ifdef __CUDACC__
#include <cuda_fp16.h>
#define DEVICE __device__ __forceinline__
#define FULL_MASK 0xffffffffu
DEVICE u32 lane_id() { return threadIdx.x & 31; }
DEVICE u32 warp_ballot(bool p) { return __ballot_sync(FULL_MASK, p); }
DEVICE u32 shuffle(u32 v, int lane) { return __shfl_sync(FULL_MASK, v, lane); }
DEVICE u32 reduce_or(u32 v) { return __reduce_or_sync(FULL_MASK, v); }
DEVICE u32 reduce_xor(u32 v) { return __reduce_xor_sync(FULL_MASK, v); }
DEVICE u32 reduce_min(u32 v) { return __reduce_min_sync(FULL_MASK, v); }
DEVICE u32 reduce_max(u32 v) { return __reduce_max_sync(FULL_MASK, v); }
DEVICE int reduce_add(int v) { return __reduce_add_sync(FULL_MASK, v); }
DEVICE void sync_warp() { __syncwarp(); }
DEVICE u64 flip_ranks_if(bool flips, u64 v) {
    u32 low = v, high = v >> 32;
    return (u64)__byte_perm(low, high, flips ? 0x0123 : 0x7654) << 32 | __byte_perm(low, high, flips ? 0x4567 : 0x3210);
}
DEVICE u64 nanoseconds() {
    u64 t;
    asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(t));
    return t;
}

// Eight half-precision numbers. Copied as `half2` they would be four loads; as a `uint4` they are one.
struct __align__(16) Half8 {
    half2 h[4];
    DEVICE Half8() {}
    DEVICE Half8(const Half8& other) { *this = other; }
    DEVICE void operator=(const Half8& other) { *(uint4*)this = *(const uint4*)&other; }
};
DEVICE Half8 zeros() {
    Half8 a;
    *(uint4*)&a = uint4{0, 0, 0, 0};
    return a;
}
DEVICE Half8 operator+(Half8 a, Half8 b) {
    for (int i = 0; i < 4; i++) a.h[i] += b.h[i];
    return a;
}
DEVICE Half8 operator-(Half8 a, Half8 b) {
    for (int i = 0; i < 4; i++) a.h[i] -= b.h[i];
    return a;
}
// The dot product of the squared clipped ReLU (SCReLU) of `values` with `weights`.
DEVICE float screlu_dot(Half8 values, Half8 weights) {
    half2 sum = __float2half2_rn(0);
    for (int i = 0; i < 4; i++) {
        half2 x = __hadd2_sat(values.h[i], __float2half2_rn(0));
        sum = __hfma2(x * weights.h[i], x, sum);
    }
    return __low2float(sum) + __high2float(sum);
}
#else
#include "emulator.h"
#endif

DEVICE u64 reduce_or64(u64 v) { return (u64)reduce_or(v >> 32) << 32 | reduce_or((u32)v); }
DEVICE u32 shuffle_xor(u32 v, u32 lane_mask) { return shuffle(v, lane_id() ^ lane_mask); }
// White's lanes get Black's value, and Black's get White's.
DEVICE u64 from_other_side(u64 v) {
    u32 low = shuffle_xor(v, 16);
    return (u64)shuffle_xor(v >> 32, 16) << 32 | low;
}
DEVICE Half8 shuffle_xor(Half8 v, u32 lane_mask) {
    for (int i = 0; i < 4; i++) ((u32*)&v)[i] = shuffle_xor(((u32*)&v)[i], lane_mask);
    return v;
}
