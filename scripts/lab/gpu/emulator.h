// Emulates a warp on an x86-64 CPU: 32 fibers that run in turn, and switch at each warp-level primitive.
#pragma once
#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdlib>
#define DEVICE static inline
using std::max;
using std::min;

asm(".text\nswitch_fiber: push %rbp; push %rbx; push %r12; push %r13; push %r14; push %r15\n"
    "mov %rsp, (%rdi); mov %rsi, %rsp\n"
    "pop %r15; pop %r14; pop %r13; pop %r12; pop %rbx; pop %rbp; ret");
extern "C" void switch_fiber(void** from, void* to);

static void* fibers[33];
static u32 running, pending[32], gathered[32];
DEVICE u32 lane_id() { return running; }

// Returns every lane's value, once all lanes have reached this call.
DEVICE const u32* all_gather(u32 value) {
    u32 lane = running;
    pending[lane] = value;
    if (lane == 31) std::copy_n(pending, 32, gathered);
    running = (lane + 1) % 32;
    switch_fiber(&fibers[lane], fibers[running]);
    return gathered;
}
template <class F>
DEVICE u32 reduce(u32 value, F f) {
    static u32 result;
    const u32* values = all_gather(value);
    if (running == 0) {
        result = values[0];
        for (int i = 1; i < 32; i++) result = f(result, values[i]);
    }
    return result;
}
DEVICE u32 reduce_or(u32 v) {
    return reduce(v, [](u32 a, u32 b) { return a | b; });
}
DEVICE u32 reduce_xor(u32 v) {
    return reduce(v, [](u32 a, u32 b) { return a ^ b; });
}
DEVICE u32 reduce_min(u32 v) {
    return reduce(v, [](u32 a, u32 b) { return min(a, b); });
}
DEVICE u32 reduce_max(u32 v) {
    return reduce(v, [](u32 a, u32 b) { return max(a, b); });
}
DEVICE int reduce_add(int v) {
    return reduce(v, [](u32 a, u32 b) { return a + b; });
}
DEVICE u32 warp_ballot(bool p) { return reduce_or((u32)p << running); }
DEVICE u32 shuffle(u32 v, int lane) { return all_gather(v)[lane]; }
DEVICE void sync_warp() { all_gather(0); }

static void (*warp_body)();
DEVICE void run_warp(void (*body)()) {
    warp_body = body;
    for (int lane = 0; lane < 32; lane++) {
        void** top = (void**)aligned_alloc(64, 1 << 18) + (1 << 15);
        top[-2] = (void*)+[] {
            warp_body();
            sync_warp();
            switch_fiber(&fibers[0], fibers[32]);
        };
        fibers[lane] = top - 8;
    }
    running = 0;
    switch_fiber(&fibers[32], fibers[0]);
}

struct uint2 {
    u32 x, y;
};
struct uint4 {
    u32 x, y, z, w;
};
template <class T>
DEVICE T atomicAdd(T* to, T amount) {
    return (*to += amount) - amount;
}
DEVICE u32 atomicOr(u32* to, u32 bits) {
    u32 old = *to;
    *to |= bits;
    return old;
}
DEVICE u64 flip_ranks_if(bool flips, u64 v) { return flips ? __builtin_bswap64(v) : v; }
DEVICE int __popc(u32 v) { return __builtin_popcount(v); }
DEVICE int __popcll(u64 v) { return __builtin_popcountll(v); }
DEVICE int __clz(u32 v) { return __builtin_clz(v); }
DEVICE float __logf_(float v) { return logf(v); }
#define __logf __logf_
DEVICE u64 __brevll(u64 v) {
    v = (v >> 1 & 0x5555555555555555) | (v & 0x5555555555555555) << 1;
    v = (v >> 2 & 0x3333333333333333) | (v & 0x3333333333333333) << 2;
    return __builtin_bswap64((v >> 4 & 0x0f0f0f0f0f0f0f0f) | (v & 0x0f0f0f0f0f0f0f0f) << 4);
}
DEVICE u64 nanoseconds() { return std::chrono::steady_clock::now().time_since_epoch().count(); }

struct Half8 {
    _Float16 h[8];
};
DEVICE Half8 zeros() { return {}; }
DEVICE Half8 operator+(Half8 a, Half8 b) {
    for (int i = 0; i < 8; i++) a.h[i] += b.h[i];
    return a;
}
DEVICE Half8 operator-(Half8 a, Half8 b) {
    for (int i = 0; i < 8; i++) a.h[i] -= b.h[i];
    return a;
}
DEVICE float screlu_dot(Half8 values, Half8 weights) {
    float sum = 0;
    for (int i = 0; i < 8; i++) {
        float x = std::clamp((float)values.h[i], 0.f, 1.f);
        sum += x * x * (float)weights.h[i];
    }
    return sum;
}
