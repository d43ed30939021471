use std::ops::ControlFlow;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use puzzlespec::{Ending, Event, Options, Progress, Runner, Selection, Sheet, Source, Spec};
use serde::Deserialize;
use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::files::Files;
use crate::first_error;

/// For the solvers' tables. `.cargo/config.toml` gives the module room for them to grow.
const MEMORY_MIB: usize = 512;

#[wasm_bindgen(typescript_custom_section)]
const HOST: &str = r#"
export interface Host {
    secondsLeft(): number;
    shouldStop(): boolean;
    started(query: string): void;
    progressed(progress: string): void;
    answered(record: string): void;
    wantsPage(): boolean;
    page(html: string): void;
}"#;

#[wasm_bindgen]
extern "C" {
    /// Hears how a run is going, and has its clock.
    #[wasm_bindgen(typescript_type = "Host")]
    pub type Host;

    #[wasm_bindgen(method, js_name = secondsLeft)]
    fn seconds_left(this: &Host) -> f64;
    #[wasm_bindgen(method, js_name = shouldStop)]
    fn should_stop(this: &Host) -> bool;
    #[wasm_bindgen(method)]
    fn started(this: &Host, query: &str);
    #[wasm_bindgen(method)]
    fn progressed(this: &Host, progress: &str);
    #[wasm_bindgen(method)]
    fn answered(this: &Host, record: &str);
    #[wasm_bindgen(method, js_name = wantsPage)]
    fn wants_page(this: &Host) -> bool;
    #[wasm_bindgen(method)]
    fn page(this: &Host, html: &str);
}

/// A run for printing, which also gives a sheet of questions.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Paper {
    cell_size: Option<f64>,
}

/// Answers every query until the host says stop, and gives the `Pages`. `paper` may be `null`.
#[wasm_bindgen]
pub fn solve(
    name: &str,
    text: &str,
    files: Files,
    paper: &str,
    host: Host,
) -> Result<String, String> {
    let paper: Option<Paper> = serde_json::from_str(paper).map_err(|error| error.to_string())?;
    let source = Source::decode(name, text).map_err(first_error)?;
    let spec = Spec::select(&source, &files, &Selection::new()).map_err(first_error)?;
    let sheet = match paper {
        None => Sheet::new(),
        Some(Paper { cell_size: None }) => Sheet::new().with_questions(),
        Some(Paper { cell_size: Some(mm) }) => Sheet::new().with_questions().cell_size(mm),
    };
    let job = Job { host: Arc::new(host), sheet: Arc::new(sheet.into()) };
    let ending = job.run(spec);
    let sheet = job.sheet();
    let pages = json!({
        "html": sheet.to_html(),
        "svg": sheet.to_svg(),
        "questions": paper.map(|_| sheet.questions_to_html()),
        "isComplete": ending == Ending::Complete,
    });
    Ok(pages.to_string())
}

/// Shared with the observer, which shows the earlier answers while a query takes its time.
#[derive(Clone)]
struct Job {
    host: Arc<Host>,
    sheet: Arc<Mutex<Sheet>>,
}

impl Job {
    fn run(&self, spec: Spec) -> Ending {
        let job = self.clone();
        let options = Options::new()
            .threads(1)
            .memory_mib(MEMORY_MIB)
            .on_progress(move |progress| job.observe(progress));
        Runner::new(&options)
            .sheet(&self.sheet)
            .time_limit(Duration::from_secs_f64(self.host.seconds_left().max(0.0)))
            .run(&[spec], |event| self.hear(event))
    }

    fn hear(&self, event: Event<'_>) -> ControlFlow<()> {
        match event {
            Event::Query(_) if self.host.should_stop() => return ControlFlow::Break(()),
            Event::Query(query) => {
                self.offer_page();
                let run = query.run();
                let values = run.parameters().map(|(name, value)| format!(", {name} = {value}"));
                let title = format!("{}{}", run.puzzle(), String::from_iter(values));
                self.host.started(&format!("{title}: {}", query.text()));
            }
            Event::Answer(answer) => self.host.answered(&json!(answer.record()).to_string()),
            _ => {}
        }
        ControlFlow::Continue(())
    }

    fn observe(&self, progress: &Progress) -> ControlFlow<()> {
        let progress = json!({
            "fraction": progress.fraction(),
            "atLeast": progress.at_least().map(|bound| bound.to_string()),
            "atMost": progress.at_most().map(|bound| bound.to_string()),
        });
        self.host.progressed(&progress.to_string());
        self.offer_page();
        if self.host.should_stop() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    fn offer_page(&self) {
        if self.host.wants_page() {
            self.host.page(&self.sheet().to_html());
        }
    }

    fn sheet(&self) -> MutexGuard<'_, Sheet> {
        self.sheet.lock().expect("a panic ends the worker")
    }
}
