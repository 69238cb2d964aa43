"""The chess network, its file (version 3), and its weights as the kernels take them."""

import struct
import zlib
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]

FEATURES, POSITIONAL_FEATURES, POSITIONAL_WIDTH, OUTPUT_BUCKETS = 768, 2576, 64, 8
OWN_KING_FEATURES = slice(640, 704)
# The file's quantization: QA for the feature transformer, QB for the output layer, and the largest weight.
QA, QB, MAX_WEIGHT = 255, 64, 1.98
# The centipawns for an output of 1 in a file.
FILE_SCALE = 400
HEADER = struct.Struct("<8s3I16s")
MAGIC, VERSION, GAME = b"DYADNNUE", 3, b"chess"


class Network(NamedTuple):
    """Its output is the logit of the expected score, and an output of 1 is `scale` centipawns."""

    feature_weights: Floats  # [FEATURES, width]
    feature_biases: Floats  # [width]
    positional_weights: Floats  # [POSITIONAL_FEATURES, POSITIONAL_WIDTH]
    output_weights: Floats  # [OUTPUT_BUCKETS, 2 * width + POSITIONAL_WIDTH]
    output_biases: Floats  # [OUTPUT_BUCKETS]
    scale: float

    @property
    def width(self) -> int:
        """The accumulator size for each perspective."""
        return self.feature_biases.size

    @staticmethod
    def read(path: Path) -> "Network":
        data = path.read_bytes()
        magic, version, width, buckets, game = HEADER.unpack(data[: HEADER.size].ljust(HEADER.size))
        if (magic, version, buckets, game.rstrip(b"\0")) != (MAGIC, VERSION, OUTPUT_BUCKETS, GAME):
            raise ValueError(f"{path} is not a version {VERSION} chess network with {OUTPUT_BUCKETS} output buckets")
        if data[-4:] != checksum(data[:-4]):
            raise ValueError(f"{path} is truncated or corrupt")
        sizes = [FEATURES * width, width, OUTPUT_BUCKETS * 2 * width]
        sizes += [POSITIONAL_FEATURES * POSITIONAL_WIDTH, OUTPUT_BUCKETS * POSITIONAL_WIDTH]
        weights = np.frombuffer(data, "<i2", sum(sizes), HEADER.size)
        features, biases, outputs, positional, positional_outputs = np.split(weights, np.cumsum(sizes)[:-1])
        return Network(
            features.reshape(FEATURES, width) / QA,
            biases / QA,
            positional.reshape(-1, POSITIONAL_WIDTH) / QA,
            np.hstack([part.reshape(OUTPUT_BUCKETS, -1) for part in (outputs, positional_outputs)]) / QB,
            np.frombuffer(data, "<i4", OUTPUT_BUCKETS, HEADER.size + weights.nbytes) / (QA * QB),
            FILE_SCALE,
        )

    def to_bytes(self) -> bytes:
        """The file, with `scale` folded into the output layer."""
        outputs, positional_outputs = np.hsplit(self.output_weights * self.scale / FILE_SCALE, [2 * self.width])
        parts = [HEADER.pack(MAGIC, VERSION, self.width, OUTPUT_BUCKETS, GAME)]
        for weights, factor in (
            (self.feature_weights, QA),
            (self.feature_biases, QA),
            (outputs, QB),
            (self.positional_weights, QA),
            (positional_outputs, QB),
        ):
            parts.append(np.rint(weights.clip(-MAX_WEIGHT, MAX_WEIGHT) * factor).astype("<i2").tobytes())
        parts.append(np.rint(self.output_biases * self.scale / FILE_SCALE * QA * QB).astype("<i4").tobytes())
        data = b"".join(parts)
        return data + checksum(data)

    def with_scale(self, scale: float) -> "Network":
        """The same scores in centipawns, from smaller or larger logits."""
        factor = self.scale / scale
        return self._replace(
            output_weights=self.output_weights * factor, output_biases=self.output_biases * factor, scale=scale
        )

    def widened(self, width: int) -> "Network":
        """The same function with a wider accumulator. The new neurons are random, and have no output weight yet."""
        added = width - self.width
        new_weights = np.random.default_rng(width).normal(0, 0.04, (FEATURES, added))
        ours, theirs, positional = np.hsplit(self.output_weights, [self.width, 2 * self.width])
        zeros = np.zeros((OUTPUT_BUCKETS, added))
        return self._replace(
            feature_weights=np.hstack([self.feature_weights, new_weights]),
            feature_biases=np.hstack([self.feature_biases, np.full(added, 0.1)]),
            output_weights=np.hstack([ours, zeros, theirs, zeros, positional]),
        )

    def kernel_weights(self) -> list[Floats]:
        """The four arrays of `Network` in network.h."""
        features = self.feature_weights.copy()
        features[OWN_KING_FEATURES] += self.feature_biases
        halves = [features, np.pad(self.positional_weights, [(0, 1), (0, 0)]), self.output_weights]
        return [*(np.ascontiguousarray(part, np.float16) for part in halves), self.output_biases.astype(np.float32)]


def checksum(data: bytes) -> bytes:
    return struct.pack("<I", zlib.crc32(data))
