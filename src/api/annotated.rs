//! A diagnostic as the command prints it.

use anstyle::AnsiColor;
use miette::{Diagnostic as _, GraphicalReportHandler, GraphicalTheme, Severity};

use crate::diagnostic::Diagnostic;
use crate::report::text::Paint;

impl Diagnostic {
    /// Its code, its message and the lines that it is about with their labels, wrapped at `width`.
    pub fn annotated(&self, paint: Paint, width: usize) -> String {
        let theme = match paint {
            Paint::Color => GraphicalTheme::unicode(),
            _ => GraphicalTheme::unicode_nocolor(),
        };
        let handler = GraphicalReportHandler::new_themed(theme)
            .with_width(width)
            .with_links(false)
            .with_break_words(false);
        let mut drawing = String::new();
        if handler.render_report(&mut drawing, self).is_err() {
            drawing = format!("{self}\n");
        }
        // miette's header is the bare code and an empty line; this one says how much it matters too.
        let body = drawing.split_once("\n\n").map_or(&*drawing, |(_, body)| body);
        let (severity, color) = match self.severity() {
            Some(Severity::Warning) => ("warning", AnsiColor::Yellow),
            Some(Severity::Advice) => ("note", AnsiColor::Cyan),
            _ => ("error", AnsiColor::Red),
        };
        let code = self.code().map(|code| code.to_string()).unwrap_or_default();
        let header = format!("{severity}[{code}]");
        format!("{}\n{body}", paint.apply(color.on_default().bold(), &header))
    }
}
