//! Board diagrams, as SVG.
//!
//! ```
//! use dyad::svg::{Diagram, Paint};
//! use logic::{models::Square, variants::Octad};
//! let square = |name| Square::parse(name).unwrap();
//! let picture = Diagram::new(&Octad::start().into())
//!     .mark(square("c1"), Paint::MARK)
//!     .arrow(square("c1"), square("c3"), Paint::ARROW)
//!     .size(180);
//! assert!(picture.to_string().contains(r#"width="180""#));
//! ```

mod diagram;
mod paint;
mod pieces;
mod pockets;

pub use diagram::Diagram;
pub use paint::Paint;
pub use pieces::PieceDefinitions;
