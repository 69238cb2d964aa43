//! Colours.

/// Red, green, blue and opacity.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Paint(pub [u8; 4]);

impl Paint {
    /// The default light square.
    pub const LIGHT: Paint = Paint([0xec, 0xe4, 0xd0, 0xff]);
    /// The default dark square.
    pub const DARK: Paint = Paint([0x7f, 0x9c, 0x93, 0xff]);
    /// The default mark, a translucent yellow.
    pub const MARK: Paint = Paint([0xf5, 0xcd, 0x3c, 0x8c]);
    /// The default arrow, a translucent blue.
    pub const ARROW: Paint = Paint([0x1f, 0x66, 0xc1, 0xc8]);

    /// The colour without its opacity. Older viewers do not support `#rrggbbaa`.
    pub(super) fn rgb(self) -> String {
        format!("#{:06x}", u32::from_be_bytes(self.0) >> 8)
    }

    /// The opacity, unless it is 1.
    pub(super) fn opacity(self) -> Option<String> {
        (self.0[3] < 0xff).then(|| format!("{:.2}", f32::from(self.0[3]) / 255.0))
    }

    /// A dark or light colour for text on this background.
    pub(super) fn text_color(self) -> Paint {
        let [red, green, blue, _] = self.0.map(u32::from);
        let is_bright = 3 * red + 6 * green + blue > 1200;
        Paint(if is_bright { [0x10, 0x20, 0x1c, 0xc0] } else { [0xff, 0xff, 0xff, 0xd8] })
    }
}
