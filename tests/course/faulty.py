"""A random mover for XBoard, with the fault that its argument names planted in it."""

import random
import sys
import time

import chess
import chess.variant

FAULT = sys.argv[1]
# The habits of the course's crazyhouse skeleton: it plays nothing else, and only one game.
IS_SKELETON = "skeleton" in sys.argv
FEATURES = 'reuse=0 variants="crazyhouse"' if IS_SKELETON else "ping=1"
board = (
    chess.variant.CrazyhouseBoard()
    if IS_SKELETON or FAULT == "drops unannounced"
    else chess.Board()
)
if FAULT == "counts checks":
    board = chess.variant.ThreeCheckBoard()
side = chess.BLACK


def say(text):
    print(text, flush=True)


def moves():
    legal = list(board.legal_moves)
    if FAULT == "ignores pins":
        legal += [
            move
            for move in board.pseudo_legal_moves
            if board.is_pinned(board.turn, move.from_square)
        ]
    if FAULT == "ignores double check" and len(board.checkers()) > 1:
        legal += [
            move
            for move in board.pseudo_legal_moves
            if move.to_square in board.checkers()
        ]
    if FAULT == "never castles":
        legal = [move for move in legal if not board.is_castling(move)]
    if FAULT == "counts checks":
        legal = [move for move in legal if board.gives_check(move)] or legal
    if FAULT == "never drops":
        legal = [move for move in legal if not move.drop]
    if FAULT == "drops unannounced":
        legal = [move for move in legal if move.drop] or legal
    if FAULT == "drops pawns anywhere" and board.pockets[board.turn].count(chess.PAWN):
        empty = chess.SquareSet(chess.BB_BACKRANKS & ~board.occupied)
        legal += [chess.Move(square, square, drop=chess.PAWN) for square in empty]
    if FAULT == "no en passant":
        legal = [move for move in legal if not board.is_en_passant(move)]
    if (
        FAULT == "castles through check"
        and board.turn
        and board.has_kingside_castling_rights(chess.WHITE)
    ):
        legal += [chess.Move.from_uci("e1g1")] * (
            not board.occupied & (chess.BB_F1 | chess.BB_G1)
        )
    # It always takes the bait, so that the test does not depend on luck.
    return [move for move in legal if not board.is_legal(move)] or legal


def take_turn():
    if FAULT == "hangs":
        time.sleep(600)
    while FAULT == "floods":
        say("thinking very hard")
    if FAULT == "chatters":
        say("Drawing the board")
    if board.is_game_over() and FAULT != "claims nothing":
        say(board.result() + " {over}")
    elif moves():
        move = random.choice(moves())
        board.push(move)
        say("move " + move.uci())
    elif not board.is_game_over():
        say("resign")


for line in sys.stdin:
    word, _, rest = line.strip().partition(" ")
    if word == "protover":
        say(
            f"feature {FEATURES} usermove=1 sigint=0 colors=0"
            + " done=1" * (FAULT != "never done")
        )
    elif word == "new":
        side = chess.BLACK
        if IS_SKELETON and board.move_stack:
            sys.exit("a second game, in spite of reuse=0")
        if FAULT != "keeps the board":
            board.reset()
    elif word == "force" and FAULT != "ignores force":
        side = None
    elif word == "go":
        side = board.turn
        if FAULT == "early pong":
            say("pong " + sys.stdin.readline().split()[1])
        take_turn()
    elif word == "usermove":
        board.push(chess.Move.from_uci(rest))
        if board.turn == side:
            take_turn()
    elif word == "ping":
        say("pong " + rest)
    elif word == "quit" and FAULT != "ignores quit":
        break
    elif word == "frobnicate" and FAULT == "crashes":
        raise ValueError(line)
