//! Defining Octad for xboard, and reading the positions that it sends back.

/// The answer to `variant octad`. A parent without castling makes xboard swap a king with its own piece. The
/// king's `O` allows far castling, and the pawn's last term allows the double step from the first rank only.
pub(super) const RULES: [&str; 7] = [
    "setup (PNBRQKpnbrqk) 4x4+0_nocastle ppkn/4/4/NKPP w - - 0 1",
    "piece K& KisO1isdW",
    "piece P& fmWfceFfmafmafmpabmW",
    "piece N& N",
    "piece B& B",
    "piece R& R",
    "piece Q& Q",
];

/// The OFEN that xboard means. It is `None` for the empty board that it sends from the second game on.
///
/// xboard knows nothing of Octad's castling, and writes no rights or those of chess. Then each side gets
/// the rights whose pieces are at home.
pub fn position(fen: &str) -> Option<String> {
    let is_number = |word: &str| word.parse::<u32>().is_ok();
    Some(match fen.split_whitespace().take(7).collect::<Vec<_>>().as_slice() {
        ["4/4/4/4", ..] => return None,
        [board, side, en_passant, clock, number] if is_number(clock) && is_number(number) => {
            format!("{board} {side} NCFncf {en_passant} {clock} {number}")
        }
        [board, side, rights, rest @ ..] if rights.contains(['K', 'Q', 'k', 'q']) => {
            format!("{board} {side} NCFncf {}", rest.join(" "))
        }
        _ => fen.to_string(),
    })
}
