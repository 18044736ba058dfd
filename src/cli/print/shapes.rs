//! What the pictures of several commands share.

/// A crown with the id `queen`, in a square of 1.
pub const QUEEN: &str = r##"<g id="queen"><path d="M.27 .72L.15 .3l.2 .22L.38 .2L.5 .5L.62 .2L.65 .52l.2-.22L.73 .72zM.25 .76h.5v.1h-.5z"/><circle cx=".15" cy=".28" r=".055"/><circle cx=".38" cy=".18" r=".055"/><circle cx=".62" cy=".18" r=".055"/><circle cx=".85" cy=".28" r=".055"/></g>"##;
