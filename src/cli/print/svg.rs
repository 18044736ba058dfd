//! What the pictures of several commands share.

/// A crown with the id `queen`, in a square of 1.
const QUEEN: &str = r##"<g id="queen"><path d="M.27 .72L.15 .3l.2 .22L.38 .2L.5 .5L.62 .2L.65 .52l.2-.22L.73 .72zM.25 .76h.5v.1h-.5z"/><circle cx=".15" cy=".28" r=".055"/><circle cx=".38" cy=".18" r=".055"/><circle cx=".62" cy=".18" r=".055"/><circle cx=".85" cy=".28" r=".055"/></g>"##;

/// The start of a picture on white, in which `queen` and the other `definitions` can be used.
pub fn opening(width: usize, height: usize, definitions: &str) -> String {
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" \
         font-family=\"sans-serif\" font-size=\"13\">\n<defs>\n{QUEEN}\n{definitions}</defs>\n\
         <rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n"
    )
}

pub fn text(x: usize, y: usize, text: &str) -> String {
    format!("<text x=\"{x}\" y=\"{y}\">{text}</text>\n")
}
