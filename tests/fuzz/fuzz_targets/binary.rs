//! The library's binary forms of a position and of a layout.

#![no_main]

use logic::game::Layout;
use logic::variants::AnyPosition;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(position) = AnyPosition::from_bytes(bytes) {
        assert_eq!(AnyPosition::from_bytes(&position.to_bytes()).as_ref(), Ok(&position));
        checks::check_position(&position);
    }
    if let Ok(layout) = Layout::from_bytes(bytes) {
        assert_eq!(Layout::from_bytes(&layout.to_bytes()), Ok(layout));
    }
});
