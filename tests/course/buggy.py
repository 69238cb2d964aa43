"""A random mover for XBoard, with the bug that its argument names planted in it."""

import pathlib
import random
import sys
import time

import chess
import chess.variant

BUG = sys.argv[1]
# The habits of the course's crazyhouse skeleton: it plays nothing else, and only one game.
IS_SKELETON = "skeleton" in sys.argv
FEATURES = 'reuse=0 variants="crazyhouse"' if IS_SKELETON else "ping=1"
board = (
    chess.variant.CrazyhouseBoard()
    if IS_SKELETON or BUG == "drops unannounced"
    else chess.Board()
)
if BUG == "counts checks":
    board = chess.variant.ThreeCheckBoard()
side = chess.BLACK


def is_first_second():
    """Like a bad number after srand(time(NULL)): true for all processes in one second."""
    stamp, now = pathlib.Path(sys.argv[2]), str(int(time.time()))
    if not stamp.exists():
        stamp.write_text(now)
    return stamp.read_text() == now


def is_unlucky_move():
    """True for every 97th move that any process receives, so that even a short run has one."""
    with open(sys.argv[2], "a") as count:
        count.write(".")
        return count.tell() % 97 == 0


def say(text):
    print(text, flush=True)


def greedy(legal):
    """Takes the largest piece, as White only from the fourth move on."""
    if board.turn and board.fullmove_number < 4:
        return [move for move in legal if not board.is_capture(move)] or legal
    victims = [board.piece_type_at(move.to_square) or 0 for move in legal]
    best = [move for move, victim in zip(legal, victims) if victim == max(victims)]
    return best[:1]


def moves():
    legal = list(board.legal_moves)
    if BUG == "ignores pins":
        legal += [
            move
            for move in board.pseudo_legal_moves
            if board.is_pinned(board.turn, move.from_square)
        ]
    if BUG == "walks into check":
        legal += board.generate_pseudo_legal_moves(board.kings, chess.BB_ALL)
    if BUG == "ignores double check" and len(board.checkers()) > 1:
        legal += [
            move
            for move in board.pseudo_legal_moves
            if move.to_square in board.checkers()
        ]
    if BUG == "never castles":
        legal = [move for move in legal if not board.is_castling(move)]
    if BUG == "greedy":
        legal = greedy(legal)
    if BUG == "counts checks":
        legal = [move for move in legal if board.gives_check(move)] or legal
    if BUG == "never drops":
        legal = [move for move in legal if not move.drop]
    if BUG == "drops unannounced":
        legal = [move for move in legal if move.drop] or legal
    if BUG == "drops pawns anywhere" and board.pockets[board.turn].count(chess.PAWN):
        empty = chess.SquareSet(chess.BB_BACKRANKS & ~board.occupied)
        legal += [chess.Move(square, square, drop=chess.PAWN) for square in empty]
    if BUG == "no en passant":
        legal = [move for move in legal if not board.is_en_passant(move)]
    if (
        BUG == "castles through check"
        and board.turn
        and board.has_kingside_castling_rights(chess.WHITE)
    ):
        legal += [chess.Move.from_uci("e1g1")] * (
            not board.occupied & (chess.BB_F1 | chess.BB_G1)
        )
    # It always takes the bait, so that the test does not depend on luck.
    return [move for move in legal if not board.is_legal(move)] or legal


def take_turn():
    if BUG == "hangs":
        time.sleep(600)
    while BUG == "floods":
        say("thinking very hard")
    if BUG == "throws":
        frames = "".join(f"\tat Search.run(Search.java:{n})\n" for n in range(1, 1025))
        sys.exit(f'Exception in thread "main" java.lang.StackOverflowError\n{frames}')
    if BUG == "errs late" and board.fullmove_number > 20 and random.random() < 0.2:
        return say("move a1a1")
    if BUG == "chatters":
        say("Drawing the board")
    if board.is_game_over() and BUG != "claims nothing":
        say(board.result() + " {over}")
    elif moves():
        move = random.choice(moves())
        board.push(move)
        if BUG == "splits promotions":
            say("move " + move.uci()[:4] + "\n" + move.uci()[4:])
        else:
            say("move " + move.uci())
    elif not board.is_game_over():
        say("resign")


for line in sys.stdin:
    word, _, rest = line.strip().partition(" ")
    if word == "protover":
        say(
            f"feature {FEATURES} usermove=1 sigint=0 colors=0"
            + " done=1" * (BUG != "never done")
        )
    elif word == "new":
        side = chess.BLACK
        if IS_SKELETON and board.move_stack:
            sys.exit("a second game, in spite of reuse=0")
        if not BUG.startswith("keeps the board"):
            board.reset()
    elif word == "force" and BUG != "ignores force":
        side = None
    elif word == "go":
        side = board.turn
        if BUG == "early pong":
            say("pong " + sys.stdin.readline().split()[1])
        take_turn()
    elif (
        word == "usermove"
        and not board.is_legal(chess.Move.from_uci(rest))
        and BUG.startswith("keeps the board")
    ):
        if BUG.endswith("crashes once") and not pathlib.Path(sys.argv[2]).exists():
            pathlib.Path(sys.argv[2]).touch()
            sys.exit("no such piece")
        say("Illegal move: " + rest)
    elif word == "usermove":
        board.push(chess.Move.from_uci(rest))
        if BUG == "resigns by the clock" and is_first_second():
            say("resign")
        elif BUG == "resigns by chance" and is_unlucky_move():
            say("resign")
        elif board.turn == side:
            take_turn()
    elif word == "ping":
        say("pong " + rest)
    elif word == "quit" and BUG != "ignores quit":
        break
    elif word == "frobnicate" and BUG == "crashes":
        raise ValueError(line)
