"""Self-play and matches on the GPU."""

import logging
import math
import struct
from typing import NamedTuple

import torch

from attack_tables import attack_tables
from device import WARPS_PER_BLOCK, Kernels, upload
from network import Network

SECOND_NETWORK_SALT = 0x5A5A5A50
MATCH_SEED = 7


class ReplayBuffer:
    """A ring of the latest positions and their targets. `count` includes those that have been overwritten."""

    def __init__(self, capacity: int) -> None:
        self.capacity, self.count = capacity, 0
        self.positions = torch.empty(capacity, 32, dtype=torch.int16)
        self.targets = torch.empty(capacity, 4, dtype=torch.int16)


class Counters(NamedTuple):
    """As in selfplay.cu. Results are White's in self-play, and the first network's in a match."""

    next_game: int
    samples: int
    nodes: int
    plies: int
    losses: int
    draws: int
    wins: int
    stopped: int


class Arena:
    """Plays one game in each warp, with networks of up to `width`, which is a multiple of 256."""

    def __init__(self, kernels: Kernels, width: int, blocks_per_sm: int) -> None:
        self.kernels, self.width = kernels, width
        self.warps = torch.cuda.get_device_properties(0).multi_processor_count * blocks_per_sm * WARPS_PER_BLOCK
        sizes = torch.zeros(3, dtype=torch.int64)
        kernels.launch("sizes", WARPS_PER_BLOCK, sizes)
        warp_data_size, record_size, _ = sizes.tolist()
        self.warp_data = torch.zeros(self.warps, warp_data_size, dtype=torch.uint8)
        self.records = torch.zeros(self.warps, record_size, dtype=torch.uint8)
        self.tables = upload(attack_tables())

    def play(
        self, networks: list[Network], nodes: int, buffer: ReplayBuffer | None, games: int, seconds: float, seed: int
    ) -> Counters:
        """Packs a `Job` of selfplay.cu, and runs it. Without a buffer it is a match."""
        counters = torch.tensor([0, buffer.count if buffer else 0, 0, 0, 0, 0, 0, 0])
        weights = [[torch.tensor(part) for part in net.widened(self.width).kernel_weights()] for net in networks]
        job = b""
        for parts, network, salt in zip(weights, networks, (0, 0 if buffer else SECOND_NETWORK_SALT), strict=True):
            job += struct.pack("<4QfI", *(part.data_ptr() for part in parts), network.scale, salt)
        job += struct.pack("<4Q", *(part.data_ptr() for part in (self.tables, self.warp_data, self.records, counters)))
        output = (buffer.positions.data_ptr(), buffer.targets.data_ptr(), buffer.capacity) if buffer else (0, 0, 0)
        job += struct.pack("<7Q", *output, games, int(seconds * 1e9), seed, nodes)
        self.warp_data.zero_()
        self.kernels.launch("selfplay", self.warps, job)
        return Counters(*counters.tolist())

    def selfplay(self, network: Network, nodes: int, seconds: float, buffer: ReplayBuffer, seed: int) -> int:
        """Adds positions to the buffer, and returns their number."""
        total = self.play([network, network], nodes, buffer, 1 << 31, seconds, seed)
        added, buffer.count = total.samples - buffer.count, total.samples
        finished = total.wins + total.draws + total.losses
        games = finished + total.stopped
        logging.info(
            f"{seconds:.0f} s at {nodes} nodes: {total.nodes / seconds / 1e6:.0f} M nodes/s, "
            f"{total.nodes / total.plies:.0f} a move, {games} games of {total.plies / games:.0f} plies, "
            f"{total.draws / finished:.0%} drawn, {added / 1e6:.1f} M positions, {total.samples / 1e6:.0f} M in all"
        )
        return added

    def match(self, first: Network, second: Network, nodes: int = 1000, games: int = 4000, seconds: float = 10) -> str:
        """The first network's Elo difference, with its 95% interval."""
        total = self.play([first, second], nodes, None, games, seconds, MATCH_SEED)
        wins, draws, losses = total.wins, total.draws, total.losses
        games = wins + draws + losses
        score = min(max((wins + draws / 2) / games, 0.001), 0.999)
        variance = max((wins + draws / 4) / games - score**2, 0)
        elo = 400 * math.log10(score / (1 - score))
        error = 1.96 * math.sqrt(variance / games) * 400 / math.log(10) / (score * (1 - score))
        return f"{elo:+.0f} ± {error:.0f} Elo (+{wins} ={draws} -{losses}, {nodes} nodes)"
