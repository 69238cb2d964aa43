// The parts of a training step that are not matrix products. The inputs go in as dense matrices of ones and
// zeros, because tensor cores multiply those faster than the sparse rows can be gathered and scattered.
#include "network.h"

constexpr int FEATURES = 768;
// Keeps the gradients within the range of half precision. Adam is indifferent to it.
constexpr float LOSS_SCALE = 64;

// Fills a batch's input matrices and labels, one warp for each sample. `window` holds the index of the first
// position to sample from, the number of positions, and the number of the training step.
extern "C" __global__ void build_batch(const AttackTables* tables, const uint16_t* positions, const uint16_t* targets,
                                       u64 capacity, const u64* window, const float* target_weights, half* inputs,
                                       half* positional, float2* labels) {
    __shared__ Bitboards boards[4];
    u64 sample = blockIdx.x * 4 + threadIdx.x / 32;
    u64 sequence = window[2] * gridDim.x * 4 + sample;
    // Steps of the golden ratio cover a window of any length evenly.
    u64 index = (window[0] + __umul64hi(sequence * 0x9E3779B97F4A7C15ull, window[1])) % capacity;
    u32 piece = positions[index * 32 + lane_id()];
    inputs += sample * 2 * FEATURES;
    positional += sample * POSITIONAL_FEATURES;
    for (int i = lane_id(); i < 2 * FEATURES / 8; i += 32) ((uint4*)inputs)[i] = uint4{0, 0, 0, 0};
    for (int i = lane_id(); i < POSITIONAL_FEATURES / 8; i += 32) ((uint4*)positional)[i] = uint4{0, 0, 0, 0};
    // Two pieces may share a feature, which then counts twice.
    for (u32 feature : positional_features(*tables, boards[threadIdx.x / 32], piece, 0).of)
        if (feature != NO_FEATURE) atomicAdd(positional + feature, __float2half(1));
    for (u32 side = 0; side < 2; side++) {
        u32 king = shuffle(piece, side * 16);
        u32 perspective = perspective_mask(side, king);
        if (piece != CAPTURED)
            inputs[side * FEATURES + feature_index(perspective, lane_color(), piece)] = __float2half(1);
    }
    u32 bucket = output_bucket(warp_ballot(piece != CAPTURED));
    float expected = 0;
    for (int i = 0; i < 4; i++) expected += target_weights[i] * targets[index * 4 + i] / 65535;
    if (lane_id() == 0) labels[sample] = float2{expected, (float)bucket};
}

// The output layer, forward and backward. `sums` and `positional` are overwritten with their gradients.
extern "C" __global__ void output_layer(Half8* sums, Half8* positional, const Half8* output_weights,
                                        const float* biases, const float2* labels, int width, Half8* activations,
                                        half* logit_gradients, float2* logits_and_losses) {
    u64 sample = blockIdx.x * 4 + threadIdx.x / 32;
    int bucket = labels[sample].y;
    int accumulator_length = width / 4;
    int length = accumulator_length + POSITIONAL_WIDTH / 8;
    auto hidden = [&](int i) {
        return i < accumulator_length ? sums + sample * accumulator_length + i
                                      : positional + sample * (POSITIONAL_WIDTH / 8) + i - accumulator_length;
    };
    activations += sample * length;
    output_weights += bucket * length;
    float logit = 0;
    for (int i = lane_id(); i < length; i += 32) logit += screlu_dot(*hidden(i), output_weights[i]);
    for (int step = 16; step; step /= 2) logit += __shfl_xor_sync(FULL_MASK, logit, step);
    logit += biases[bucket];
    float expected = 1 / (1 + __expf(-logit));
    float error = expected - labels[sample].x;
    float gradient = LOSS_SCALE * 2 * error * expected * (1 - expected);
    for (int i = lane_id(); i < length; i += 32) {
        Half8 values = *hidden(i), weights = output_weights[i], squared;
        for (int j = 0; j < 4; j++) {
            half2 x = __hadd2_sat(values.h[j], __float2half2_rn(0));
            squared.h[j] = x * x;
            values.h[j] = weights.h[j] * __float2half2_rn(2 * gradient) * x * __hlt2(x, __float2half2_rn(1));
        }
        *hidden(i) = values;
        activations[i] = squared;
    }
    if (lane_id() < OUTPUT_BUCKETS)
        logit_gradients[sample * OUTPUT_BUCKETS + lane_id()] = __float2half(lane_id() == bucket ? gradient : 0);
    if (lane_id() == 0) logits_and_losses[sample] = float2{logit, error * error};
}
