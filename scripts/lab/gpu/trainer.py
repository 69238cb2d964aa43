"""AdamW on the positions of a replay buffer. The gradients are written out by hand, and a step is a CUDA graph."""

import logging
import time
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch

from arena import ReplayBuffer
from attack_tables import attack_tables
from device import Kernels, upload
from network import (
    FEATURES,
    FILE_SCALE,
    MAX_WEIGHT,
    OUTPUT_BUCKETS,
    OWN_KING_FEATURES,
    POSITIONAL_FEATURES,
    POSITIONAL_WIDTH,
    QB,
    Floats,
    Network,
)

BATCH_SIZE = 32768
# The learning rate changes only between superbatches.
BATCHES_PER_SUPERBATCH = 20
WEIGHT_DECAY = 0.02

# The weights of the search score, TD(0.75), TD(0.92) and the game's result in the training target.
TargetWeights = Sequence[float]


class Parameters(NamedTuple):
    """The output weights are factorized into a shared part and one for each bucket, so each bucket learns from all."""

    features: torch.Tensor
    feature_biases: torch.Tensor
    positional: torch.Tensor
    output_biases: torch.Tensor
    shared_outputs: torch.Tensor
    bucket_outputs: torch.Tensor


def transposed_product(left: torch.Tensor, right: torch.Tensor, splits: int) -> torch.Tensor:
    """left.T @ right, split along the batch so that it fills the GPU and does not overflow half precision."""
    products = torch.bmm(left.view(splits, -1, left.shape[1]).mT, right.view(splits, -1, right.shape[1]))
    return products.sum(0, dtype=torch.float32)


class Trainer:
    """Whatever changes between steps is a tensor that is updated in place, because the graph holds its address."""

    def __init__(self, kernels: Kernels, network: Network, buffer: ReplayBuffer) -> None:
        self.kernels, self.buffer, self.scale, self.width = kernels, buffer, network.scale, network.width
        shared = network.output_weights.mean(0)
        arrays = [network.feature_weights, network.feature_biases, network.positional_weights, network.output_biases]
        arrays += [shared, network.output_weights - shared]
        self.parameters = Parameters(*(torch.tensor(array, dtype=torch.float32).contiguous() for array in arrays))

        self.learning_rate, self.output_learning_rate = torch.tensor(0.0), torch.tensor(0.0)
        # The forward pass rounds the output weights to multiples of the step, and updates clip them to the limit.
        self.output_step, self.output_limit = torch.tensor(2.0**-14), torch.tensor(8.0)
        groups = [
            {"params": list(self.parameters[:-2]), "lr": self.learning_rate},
            {"params": list(self.parameters[-2:]), "lr": self.output_learning_rate},
        ]
        self.optimizer = torch.optim.AdamW(
            groups, lr=self.learning_rate, weight_decay=WEIGHT_DECAY, fused=True, capturable=True
        )

        # The first position to sample from, the number of positions, and the number of the step.
        self.window = torch.tensor([0, buffer.count, 0])
        self.target_weights = torch.tensor([1.0, 0, 0, 0])
        self.tables = upload(attack_tables())
        self.inputs = torch.empty(2 * BATCH_SIZE, FEATURES, dtype=torch.half)
        self.positional_inputs = torch.empty(BATCH_SIZE, POSITIONAL_FEATURES, dtype=torch.half)
        self.activations = torch.empty(BATCH_SIZE, 2 * self.width + POSITIONAL_WIDTH, dtype=torch.half)
        self.logit_gradients = torch.empty(BATCH_SIZE, OUTPUT_BUCKETS, dtype=torch.half)
        self.labels = torch.empty(BATCH_SIZE, 2)
        self.logits_and_losses = torch.empty(BATCH_SIZE, 2)

        self.step()  # A warm-up, at a learning rate of 0.
        self.graph = torch.cuda.CUDAGraph()
        with torch.cuda.graph(self.graph):
            self.step()

    def output_weights(self, parameters: Parameters) -> torch.Tensor:
        return ((parameters.shared_outputs + parameters.bucket_outputs) / self.output_step).round() * self.output_step

    def forward(self) -> tuple[torch.Tensor, torch.Tensor]:
        """Runs the next batch. Returns the gradients of the accumulators and of the positional layer."""
        parameters, buffer = self.parameters, self.buffer
        source = buffer.positions, buffer.targets, buffer.capacity, self.window, self.target_weights
        batch = self.inputs, self.positional_inputs, self.labels
        self.kernels.launch("build_batch", BATCH_SIZE, self.tables, *source, *batch)

        # Exactly one feature of the own king is active, so the biases can be added to those.
        features = parameters.features.clone()
        features[OWN_KING_FEATURES] += parameters.feature_biases
        hidden = self.inputs @ features.half(), self.positional_inputs @ parameters.positional.half()

        layer = self.output_weights(parameters).half(), parameters.output_biases
        outputs = self.activations, self.logit_gradients, self.logits_and_losses
        self.kernels.launch("output_layer", BATCH_SIZE, *hidden, *layer, self.labels, self.width, *outputs)
        self.window[2:] += 1
        return hidden

    def step(self) -> None:
        features, feature_biases, positional, output_biases, shared_outputs, bucket_outputs = self.parameters
        accumulator_gradients, positional_gradients = self.forward()
        features.grad = transposed_product(self.inputs, accumulator_gradients, 16)
        positional.grad = transposed_product(self.positional_inputs, positional_gradients, 16)
        bucket_outputs.grad = transposed_product(self.logit_gradients, self.activations, 32)
        feature_biases.grad = features.grad[OWN_KING_FEATURES].sum(0)
        shared_outputs.grad = bucket_outputs.grad.sum(0)
        output_biases.grad = self.logit_gradients.sum(0, dtype=torch.float32)
        self.optimizer.step()
        for weights in features, feature_biases, positional:
            weights.clamp_(-MAX_WEIGHT, MAX_WEIGHT)
        clipped = (shared_outputs + bucket_outputs).clamp(-self.output_limit, self.output_limit)
        bucket_outputs.copy_(clipped - shared_outputs)

    def superbatch(self, learning_rate: float, output_learning_rate: float) -> None:
        self.learning_rate.fill_(learning_rate)
        self.output_learning_rate.fill_(output_learning_rate)
        for _ in range(BATCHES_PER_SUPERBATCH):
            self.graph.replay()

    def sample_from(self, start: int, end: int, target_weights: TargetWeights) -> None:
        start = max(start, self.buffer.count - self.buffer.capacity)
        self.window[0], self.window[1] = start, end - start
        self.target_weights.copy_(torch.tensor(target_weights))

    def to_network(self, parameters: Parameters) -> Network:
        def download(tensor: torch.Tensor) -> Floats:
            array: Floats = tensor.cpu().numpy().copy()
            return array

        return Network(
            download(parameters.features),
            download(parameters.feature_biases),
            download(parameters.positional),
            download(self.output_weights(parameters)),
            download(parameters.output_biases),
            self.scale,
        )

    def validate(self, start: int, end: int, target_weights: TargetWeights, batches: int = 30) -> tuple[float, float]:
        """The median absolute logit and the mean loss, always on the same samples of the window."""
        self.sample_from(start, end, target_weights)
        step, results = self.window[2].item(), []
        self.window[2] = 0
        for _ in range(batches):
            self.forward()
            results.append(self.logits_and_losses.clone())
        self.window[2] = step
        logits, losses = torch.cat(results).T
        return logits.abs().median().item(), losses.mean().item()

    def train(self, start: int, end: int, target_weights: TargetWeights, samples: float, rate: float) -> Network:
        """Trains at a constant rate after a short warm-up, and returns the average of the later weights."""
        self.sample_from(start, end, target_weights)
        self.output_limit.fill_(MAX_WEIGHT * FILE_SCALE / self.scale)
        superbatches = max(2, int(samples / BATCH_SIZE / BATCHES_PER_SUPERBATCH))
        averages = Parameters(*(weights.clone() for weights in self.parameters))
        for number in range(superbatches):
            warmed_rate = rate * min(1, (number + 1) / 4)
            self.superbatch(warmed_rate, warmed_rate)
            for average, weights in zip(averages, self.parameters, strict=True):
                average.lerp_(weights, 1 / max(1, number - superbatches // 4))
        return self.to_network(averages)

    def anneal(self, start: int, end: int, target_weights: TargetWeights, seconds: float, rate: float) -> Network:
        """Decays the rate linearly to 0, while the window shrinks to its later half.

        The output weights are quantized as in the file, and frozen early, so that the others can adapt to them.
        """
        self.output_step.fill_(FILE_SCALE / self.scale / QB)
        self.output_limit.fill_(MAX_WEIGHT * FILE_SCALE / self.scale)
        started, superbatches = time.time(), 0
        while (progress := (time.time() - started) / seconds) < 1:
            self.sample_from(start + int((end - start) * progress**3 / 2), end, target_weights)
            warm_up = progress * 50
            self.superbatch(*(rate * float(np.clip(min(warm_up, 1 - progress / stop), 0, 1)) for stop in (1, 0.8)))
            superbatches += 1
        samples = superbatches * BATCHES_PER_SUPERBATCH * BATCH_SIZE
        logging.info(f"width {self.width}: {samples / 1e6:.0f} M samples in {seconds} s")
        return self.to_network(self.parameters)
