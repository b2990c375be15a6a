//! A progress bar on the standard error, if that is a terminal.

use std::time::Duration;

use indicatif::ProgressStyle;
use interesting_base::progress::Progress;

use crate::output::tell;

/// The bar, which is wiped when this is dropped.
pub struct ProgressBar(indicatif::ProgressBar);

impl ProgressBar {
    pub fn new() -> Self {
        let bar = indicatif::ProgressBar::new_spinner();
        if !bar.is_hidden() {
            bar.enable_steady_tick(Duration::from_millis(100));
        }
        Self(bar)
    }

    /// Prints `message` above the bar.
    pub fn say(&self, message: &str) {
        self.0.suspend(|| tell(message));
    }

    /// Wipes the bar, and prints `warnings`.
    pub fn end(&self, warnings: &[String]) {
        self.0.finish_and_clear();
        warnings.iter().for_each(|warning| tell(&format!("warning: {warning}")));
    }
}

impl Progress for ProgressBar {
    fn stage(&self, label: &str, total: usize) {
        let template = match total {
            0 => "{spinner} {msg} {elapsed}",
            _ => "{spinner} {msg} {wide_bar} {human_pos}/{human_len} {elapsed}",
        };
        ProgressStyle::with_template(template)
            .into_iter()
            .for_each(|style| self.0.set_style(style));
        self.0.set_position(0);
        self.0.set_length(total as u64);
        self.0.set_message(label.to_owned());
    }

    fn step(&self) {
        self.0.inc(1);
    }
}

impl Drop for ProgressBar {
    fn drop(&mut self) {
        self.end(&[]);
    }
}
