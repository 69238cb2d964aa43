//! The library's binary forms of a position and of a layout, and a move as the lab's games have it.

#![no_main]

use logic::game::Layout;
use logic::models::Move;
use logic::variants::{AnyPosition, Position};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(position) = AnyPosition::from_bytes(bytes) {
        assert_eq!(AnyPosition::from_bytes(&position.to_bytes()).as_ref(), Ok(&position));
        checks::check_position(&position);
        let legal = position.legal_moves();
        for mv in bytes.windows(2).filter_map(|pair| Move::from_bits(u16::from_le_bytes([pair[0], pair[1]])))
        {
            assert_eq!(position.is_legal(mv), legal.contains(&mv), "{mv:?} in {}", position.fen());
        }
    }
    if let Ok(layout) = Layout::from_bytes(bytes) {
        assert_eq!(Layout::from_bytes(&layout.to_bytes()), Ok(layout));
    }
});
