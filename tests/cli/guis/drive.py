"""Drives an engine with python-chess, as lichess-bot does. Arguments: the engine, then uci or xboard."""

import sys

import chess
import chess.engine
import chess.variant

path, protocol = sys.argv[1:]
opener = {"uci": chess.engine.SimpleEngine.popen_uci, "xboard": chess.engine.SimpleEngine.popen_xboard}[protocol]

with opener(path, timeout=60) as engine:
    if protocol == "uci":
        engine.configure({"Move Overhead": 100, "Threads": 2, "Hash": 8, "SyzygyPath": "", "UCI_ShowWDL": True})
    else:
        engine.configure({"MoveOverhead": 100, "cores": 2, "memory": 8, "Level": 10})

    limits = [chess.engine.Limit(depth=3), chess.engine.Limit(white_clock=0.3, black_clock=0.3)]
    variants = [chess.variant.ThreeCheckBoard(), chess.variant.CrazyhouseBoard()]
    for board in [chess.Board(), chess.Board.from_chess960_pos(77), *variants]:
        while not board.is_game_over(claim_draw=True) and board.ply() < 120:
            limit, ponders = limits[board.ply() % 2], board.ply() % 3 == 0
            played = engine.play(board, limit, game=id(board), ponder=ponders, info=chess.engine.INFO_ALL)
            assert board.is_legal(played.move) and played.info["pv"][0] == played.move, (board.fen(), played)
            board.variation_san(played.info["pv"])
            board.push(played.move)
        assert board.ply() > 6
    assert any(move.drop for move in variants[-1].move_stack)

    mates_by_castling = chess.Board("2rkr3/2p1p3/8/8/8/8/8/RK6 w A - 0 1", chess960=True)
    castling = chess.Move.from_uci("b1a1")
    assert engine.play(mates_by_castling, chess.engine.Limit(depth=3)).move == castling

    mate = chess.Board("r5k1/5ppp/8/8/8/8/4R3/4R1K1 w - - 0 1")
    info = engine.analyse(mate, chess.engine.Limit(depth=8))
    assert info["score"].white() == chess.engine.Mate(2) and mate.variation_san(info["pv"]).endswith("#"), info

    only = [chess.Move.from_uci("a2a3")]
    assert engine.analyse(chess.Board(), chess.engine.Limit(depth=4), root_moves=only)["pv"][:1] == only

    # An analysis returns, whatever the level and however little there is to search.
    mate_in_one = chess.Board("6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1")
    mated, stalemated = chess.Board("R5k1/5ppp/8/8/8/8/8/4K3 b - - 0 1"), chess.Board("7k/8/6Q1/8/8/8/8/K7 b - - 0 1")
    scores = [(mate_in_one, chess.engine.Mate(1)), (mated, chess.engine.Mate(0)), (stalemated, chess.engine.Cp(0))]
    for limit in [chess.engine.Limit(depth=6), chess.engine.Limit(nodes=10**8)]:
        for board, score in scores:
            assert engine.analyse(board, limit, options={"Level": 0})["score"].relative == score, (board.fen(), limit)

    if protocol == "xboard":
        lost = chess.Board("7k/p7/8/8/8/8/R7/KR6 b - - 0 1")
        played = engine.play(lost, chess.engine.Limit(depth=3), draw_offered=True)
        assert played.draw_offered and played.move, played
    else:
        lines = engine.analyse(chess.Board(), chess.engine.Limit(depth=5), multipv=3)
        assert len({line["pv"][0] for line in lines}) == 3 and lines[0]["wdl"].white().total() == 1000

print("all is well")
