//! Board diagrams, as SVG.
//!
//! ```
//! use dyad::svg::{Diagram, Paint};
//! use logic::{models::Square, variants::Octad};
//! let square = |name| Square::parse(name).unwrap();
//! let position = Octad::start().into();
//! let arrows = vec![(square("c1"), square("c3"), Paint::ARROW)];
//! let picture = Diagram { arrows, pixels: 180, ..Diagram::new(&position) };
//! assert!(picture.to_string().contains(r#"width="180""#));
//! ```

mod diagram;
mod paint;
mod pieces;
mod pockets;

pub use diagram::{Arrow, Diagram};
pub use paint::Paint;
pub use pieces::{piece_definitions, piece_id};
