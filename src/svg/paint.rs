//! Colours. They are numbers, so no text of a user's can reach a picture through them.

/// Red, green, blue and opacity.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Paint(pub [u8; 4]);

impl Paint {
    /// The usual light square.
    pub const LIGHT: Paint = Paint([0xec, 0xe4, 0xd0, 0xff]);
    /// The usual dark square.
    pub const DARK: Paint = Paint([0x7f, 0x9c, 0x93, 0xff]);
    /// The usual mark, a translucent yellow.
    pub const MARK: Paint = Paint([0xf5, 0xcd, 0x3c, 0x8c]);
    /// The usual arrow, a translucent blue.
    pub const ARROW: Paint = Paint([0x1f, 0x66, 0xc1, 0xc8]);

    /// The attributes that fill a shape. Older viewers know no `#rrggbbaa`.
    pub(super) fn fill(self) -> String {
        let [red, green, blue, opacity] = self.0;
        let color = format!(r##"fill="#{red:02x}{green:02x}{blue:02x}""##);
        match opacity {
            0xff => color,
            _ => format!(r#"{color} fill-opacity="{:.2}""#, f32::from(opacity) / 255.0),
        }
    }

    /// A dark or light colour for letters on this one.
    pub(super) fn ink(self) -> Paint {
        let [red, green, blue, _] = self.0.map(u32::from);
        let is_bright = 3 * red + 6 * green + blue > 1200;
        Paint(if is_bright { [0x10, 0x20, 0x1c, 0xc0] } else { [0xff, 0xff, 0xff, 0xd8] })
    }
}
