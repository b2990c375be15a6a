//! A progress bar on the standard error, if that is a terminal.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use super::output::tell;
use crate::watch::Watch;

/// The bar, which is wiped when this is dropped.
pub struct Progress(ProgressBar);

impl Progress {
    pub fn new() -> Self {
        let bar = ProgressBar::new_spinner();
        if !bar.is_hidden() {
            bar.enable_steady_tick(Duration::from_millis(100));
        }
        Self(bar)
    }

    /// Says `message` above the bar.
    pub fn say(&self, message: &str) {
        self.0.suspend(|| tell(message));
    }

    /// Wipes the bar, and says what the user should know.
    pub fn end(&self, warnings: &[String]) {
        self.0.finish_and_clear();
        warnings.iter().for_each(|warning| tell(&format!("warning: {warning}")));
    }
}

impl Watch for Progress {
    fn stage(&self, label: &'static str, total: usize) {
        let template = match total {
            0 => "{spinner} {msg} {elapsed}",
            _ => "{spinner} {msg} {wide_bar} {human_pos}/{human_len} {elapsed}",
        };
        ProgressStyle::with_template(template)
            .into_iter()
            .for_each(|style| self.0.set_style(style));
        self.0.set_position(0);
        self.0.set_length(total as u64);
        self.0.set_message(label);
    }

    fn step(&self) {
        self.0.inc(1);
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.end(&[]);
    }
}
