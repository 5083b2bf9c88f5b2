//! The class `Pattern`.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use life_core::analysis::{Analyzer, Diff, Limits};
use life_core::{About, Camera, Control, Document, Orientation, Origin, SetOperation, Snapshot, Step, Universe};
use life_io::image::{Animation, Plot, Renderer, Style};
use life_io::report::{Copies, DiffReport, Generation, Info};
use life_io::source::{RuleChange, Source};
use life_io::{Format, SaveOptions};
use pyo3::prelude::*;
use pyo3::types::{PyString, PyTuple};

use crate::answer::{Answer, Question, Topic};
use crate::error::{self, Error, Result};
use crate::notes::{self, Notes};
use crate::number::{self, Integer, optional};
use crate::open::{self, Change};
use crate::rule::Rule;
use crate::{arrays, config, picture, text, work};

/// A property takes no `time_limit`, so it has the usual one.
const APGCODE_TIME: Duration = Duration::from_secs(30);

/// Cells under a rule, at a generation. x grows rightward and y upward.
///
/// The `source` is a path, RLE, an apgcode, a name from the library, the text of a file, or another pattern. `rule`
/// replaces its own. `wrap` puts it on a square torus of that side, or with True on one that is large enough. `force`
/// allows these to drop cells or states. `nth` picks one of several patterns, from 1. `format` is "grid" or "state",
/// for a file that could be taken for another.
///
/// A pattern never changes. Two are equal if they have the same cells and rule, whatever their generations and notes.
#[pyclass(frozen, mapping, module = "life")]
#[derive(Clone)]
pub struct Pattern {
    pub snapshot: Snapshot,
    notes: Arc<Notes>,
    /// That of a saved state, until the cells change.
    camera: Option<Box<Camera>>,
}

#[pymethods]
impl Pattern {
    #[new]
    #[pyo3(signature = (source = None, rule = None, *, wrap = None, nth = None, format = None, force = false))]
    fn new(
        py: Python<'_>,
        source: Option<&Bound<'_, PyAny>>,
        rule: Option<&Bound<'_, PyAny>>,
        wrap: Option<&Bound<'_, PyAny>>,
        nth: Option<Integer>,
        format: Option<&str>,
        force: bool,
    ) -> Result<Self> {
        open::pattern(py, source, &Change { rule, wrap, force }, nth, format)
    }

    /// The pattern of these (x, y) or (x, y, state), from any iterable or from an array of 2 or 3 columns.
    #[staticmethod]
    #[pyo3(signature = (cells, rule = None, *, force = false))]
    fn from_cells(cells: &Bound<'_, PyAny>, rule: Option<&Bound<'_, PyAny>>, force: bool) -> Result<Self> {
        arrays::from_cells(cells, &Change { rule, wrap: None, force })
    }

    /// The pattern of an array of states, with its rows from the top.
    ///
    /// Its first cell lies at (`left`, `top`): by default the origin, or the corner of the rule's bounded grid.
    #[staticmethod]
    #[pyo3(signature = (grid, rule = None, *, left = None, top = None, force = false))]
    fn from_numpy(
        grid: &Bound<'_, PyAny>,
        rule: Option<&Bound<'_, PyAny>>,
        left: Option<Integer>,
        top: Option<Integer>,
        force: bool,
    ) -> Result<Self> {
        arrays::from_grid(grid, left, top, &Change { rule, wrap: None, force })
    }

    /// A square about the origin in which half of the cells live. A `seed` gives the same one on any machine.
    #[staticmethod]
    #[pyo3(signature = (size = None, *, seed = None, rule = None, force = false))]
    fn random(
        py: Python<'_>,
        size: Option<Integer>,
        seed: Option<Integer>,
        rule: Option<&Bound<'_, PyAny>>,
        force: bool,
    ) -> Result<Self> {
        let (side, seed) = (optional(size, "size", 1..=u64::MAX)?, optional(seed, "seed", 0..=u64::MAX)?);
        Change { rule, wrap: None, force }.open(py, Source::Random { side, seed }, None)
    }

    /// The soup that Catagolue and `life.search` make from this seed, or the soup at this address of Catagolue.
    #[staticmethod]
    #[pyo3(signature = (seed, *, symmetry = None, rule = None, force = false))]
    fn soup(
        py: Python<'_>,
        seed: &str,
        symmetry: Option<&str>,
        rule: Option<&Bound<'_, PyAny>>,
        force: bool,
    ) -> Result<Self> {
        open::soup(py, seed, symmetry, &Change { rule, wrap: None, force })
    }

    /// How many cells are live. The marks of History and Super do not count.
    #[getter]
    fn population(&self) -> Integer {
        Integer(self.live_cells().population())
    }

    /// The smallest rectangle around the live cells, or None if there are none.
    #[getter]
    fn bounds<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        self.live_cells().bounds().map(|bounds| number::bounds(py, bounds)).transpose()
    }

    /// The generation that the cells are at.
    #[getter]
    fn generation(&self) -> Integer {
        Integer(self.snapshot.generation.clone())
    }

    /// The rule, with its bounded grid if it has one.
    #[getter]
    fn rule(&self) -> Rule {
        Rule(self.snapshot.rule.clone())
    }

    /// The canonical code of a still life, oscillator or spaceship, or None if `identify` gives none.
    #[getter]
    fn apgcode(&self, py: Python<'_>) -> Result<Option<String>> {
        let analyzer = Analyzer::new(&config::resources(py), Limits::default());
        work::brief(py, |control| Ok(analyzer.apgcode(&self.snapshot, &control.within(APGCODE_TIME))?))
    }

    /// What the pattern is called. A crop or a combination turns that into a comment.
    #[getter]
    fn name(&self) -> Option<&str> {
        self.notes.about().name.as_deref()
    }

    /// Who found or built it.
    #[getter]
    fn author(&self) -> Option<&str> {
        self.notes.about().author.as_deref()
    }

    /// Its free text, one line each.
    #[getter]
    fn comments(&self) -> &[String] {
        &self.notes.about().comments
    }

    /// The state of the cell at (x, y).
    fn state(&self, x: Integer, y: Integer) -> u8 {
        self.snapshot.pattern.state(&x.0, &y.0)
    }

    /// The live cells as an n×2 array of x and y, from the top row down.
    ///
    /// With `states`, it has every cell that is not in state 0, and that state as a third column.
    #[pyo3(signature = (*, states = false))]
    fn cells<'py>(&self, py: Python<'py>, states: bool) -> Result<Bound<'py, PyAny>> {
        arrays::cells(py, &self.snapshot, states)
    }

    /// The states as an array with its rows from the top. `region` is (left, right, bottom, top).
    #[pyo3(signature = (region = None))]
    fn to_numpy<'py>(&self, py: Python<'py>, region: Option<[Integer; 4]>) -> Result<Bound<'py, PyAny>> {
        arrays::grid(py, &self.snapshot.pattern, region.map(number::region).transpose()?)
    }

    /// The pattern this many generations later. `p[n]` is the same.
    fn advance(&self, py: Python<'_>, generations: Integer) -> Result<Self> {
        let end = generations.count("generations")? + &self.snapshot.generation;
        let mut universe = Universe::new(self.snapshot.clone(), &config::resources(py));
        let snapshot = work::brief(py, |control| {
            universe.advance(&(&end - universe.generation()), control)?;
            Ok(universe.snapshot())
        })?;
        Ok(self.with(snapshot))
    }

    /// The pattern with each object taken back along its own cycle, if running that forward gives this one again.
    fn rewind(&self, py: Python<'_>, generations: Integer) -> Result<Self> {
        let (generations, resources) = (generations.count("generations")?, config::resources(py));
        Ok(self.with(work::brief(py, |control| Ok(self.snapshot.rewound(&generations, &resources, control)?))?))
    }

    /// The pattern moved `dx` to the right and `dy` up.
    #[pyo3(name = "move", signature = (dx, dy, *, force = false))]
    fn moved(&self, py: Python<'_>, dx: Integer, dy: Integer, force: bool) -> Result<Self> {
        Ok(self.with(self.edited(py, Step::Move { dx: dx.0, dy: dy.0 }, force)?))
    }

    /// The pattern turned anticlockwise about the origin, or about the center of a bounded grid.
    #[pyo3(signature = (degrees, *, force = false))]
    fn rotate(&self, py: Python<'_>, degrees: Integer, force: bool) -> Result<Self> {
        let within_a_turn = || degrees.0.div_mod_floor(&360.into())?.1.to_i64();
        let turn = degrees.0.to_i64().or_else(within_a_turn).and_then(Orientation::of_degrees);
        let turn = turn.ok_or_else(|| Error::argument("degrees", "expected a multiple of 90"))?;
        Ok(self.with(self.edited(py, Step::Orient(turn), force)?))
    }

    /// The mirror image in which "x" becomes -x, or "y" becomes -y.
    #[pyo3(signature = (axis, *, force = false))]
    fn flip(&self, py: Python<'_>, axis: &str, force: bool) -> Result<Self> {
        let flip = match axis {
            "x" | "X" => Orientation::FlipX,
            "y" | "Y" => Orientation::FlipY,
            _ => return Err(Error::argument("axis", "expected x, for left and right, or y, for top and bottom")),
        };
        Ok(self.with(self.edited(py, Step::Orient(flip), force)?))
    }

    /// The pattern in an orientation as `find`, `diff` and `census` name it, such as "rot90" or "swap_xy".
    #[pyo3(signature = (orientation, *, force = false))]
    fn orient(&self, py: Python<'_>, orientation: &str, force: bool) -> Result<Self> {
        let names = Orientation::ALL.map(|known| known.to_string());
        let Some(index) = names.iter().position(|name| name == orientation) else {
            return Err(Error::argument("orientation", format_args!("expected one of {}", names.join(", "))));
        };
        Ok(self.with(self.edited(py, Step::Orient(Orientation::ALL[index]), force)?))
    }

    /// The cells within these edges, which are included.
    fn crop(&self, py: Python<'_>, left: Integer, right: Integer, bottom: Integer, top: Integer) -> Result<Self> {
        let snapshot = self.edited(py, Step::Crop(number::region([left, right, bottom, top])?), false)?;
        let notes = if snapshot == self.snapshot { Arc::clone(&self.notes) } else { self.notes.edited() };
        Ok(Self { snapshot, notes, camera: None })
    }

    /// The pattern with the cells of another put in, over any that are there.
    ///
    /// Unlike `|`, this takes a pattern of Conway's rule into any other, and with `force` a pattern of any rule.
    #[pyo3(signature = (other, *, force = false))]
    fn add(&self, other: &Bound<'_, PyAny>, force: bool) -> Result<Self> {
        let (py, other) = (other.py(), open::assuming(other, self.snapshot.rule.clone())?);
        let snapshot = self.edited(py, Step::Add(other.snapshot), force)?;
        Ok(Self { snapshot, notes: self.notes.joined(&other.notes), camera: None })
    }

    /// What the pattern's file holds, without running it.
    fn info(&self) -> Result<Answer> {
        let info = Info::from(self.document());
        Ok(Answer::new("Info", &info)?.saying(info.headline(), info.details()))
    }

    /// The population and bounds this many generations later.
    ///
    /// With `every`, this yields them for the first generation, every such one after it, and the last.
    #[pyo3(signature = (generations = Integer::default(), *, every = None))]
    fn run<'py>(slf: &Bound<'py, Self>, generations: Integer, every: Option<Integer>) -> Result<Bound<'py, PyAny>> {
        let py = slf.py();
        if let Some(every) = every {
            let counts = (Integer(generations.count("generations")?), Integer(every.count("every")?));
            if counts.1.0.is_zero() {
                return Err(Error::argument("every", "expected at least 1"));
            }
            return Ok(py.import("life._streams")?.call_method1("reports", (slf, counts.0, counts.1))?);
        }
        let universe = Universe::new(slf.get().advance(py, generations)?.snapshot, &config::resources(py));
        Ok(Answer::new("Generation", &Generation::of(&universe))?.into_pyobject(py)?)
    }

    /// What the pattern is, or becomes.
    ///
    /// The limits are on generations (100,000 by default), on live cells (1,000,000) and on seconds (30). To reach one
    /// is no error: the answer's `limit` says which.
    #[pyo3(signature = (*, limit = None, population_limit = None, time_limit = 30.0))]
    fn identify(
        &self,
        py: Python<'_>,
        limit: Option<Integer>,
        population_limit: Option<Integer>,
        time_limit: f64,
    ) -> Result<Answer> {
        self.ask(py, &Question::new(Topic::Identify, limit, population_limit, time_limit)?)
    }

    /// The objects that are left once the pattern has settled, or with `now` those that it holds already.
    ///
    /// With `positions`, each kind's `copies` say where they lie. The limits are those of `identify`.
    #[pyo3(signature = (
        *, now = false, positions = false, limit = None, population_limit = None, time_limit = 30.0,
    ))]
    fn census(
        &self,
        py: Python<'_>,
        now: bool,
        positions: bool,
        limit: Option<Integer>,
        population_limit: Option<Integer>,
        time_limit: f64,
    ) -> Result<Answer> {
        self.ask(py, &Question::new(Topic::Census { now, positions }, limit, population_limit, time_limit)?)
    }

    /// The isolated copies of an object, in any phase and orientation. All are counted, and `max` (a million) listed.
    #[pyo3(signature = (object, *, max = Integer(1_000_000.into())))]
    fn find(&self, object: &Bound<'_, PyAny>, max: Integer) -> Result<Answer> {
        let (py, max) = (object.py(), max.within("max", 0..=usize::MAX)?);
        let object = open::assuming(object, self.snapshot.rule.base())?.snapshot;
        let analyzer = Analyzer::new(&config::resources(py), Limits::default());
        let copies = work::brief(py, |control| Ok(Copies::of(&object, &self.snapshot, max, &analyzer, control)?))?;
        py.detach(|| Ok(Answer::new("Copies", &copies)?.saying(copies.headline(), copies.details())))
    }

    /// Whether another pattern is the same, perhaps after a `wait`, a turn and a move, and else how it differs.
    #[pyo3(signature = (other, *, wait = None))]
    fn diff(&self, other: &Bound<'_, PyAny>, wait: Option<Integer>) -> Result<Answer> {
        let (py, wait) = (other.py(), optional(wait, "wait", 0..=u64::MAX)?);
        let (first, second, resources) = (&self.snapshot, open::any(other)?.snapshot, config::resources(py));
        let diff = work::brief(py, |control| Ok(Diff::between(first, &second, wait, &resources, control)?))?;
        error::warn(py, DiffReport::warnings(&diff, &first.rule, &second.rule))?;
        Ok(Answer::new("Diff", &DiffReport::from(&diff))?.saying(DiffReport::in_words(&diff), []))
    }

    /// Write a file in the format of its extension: rle, mc, cells, lif, state or grid, with or without .gz.
    ///
    /// `force` allows a format that loses the rule, and replaces a file whose contents would be lost.
    #[pyo3(signature = (path, *, format = None, force = false))]
    fn save(&self, py: Python<'_>, path: PathBuf, format: Option<&str>, force: bool) -> Result<()> {
        let (document, other_inputs) = (self.document(), &self.notes.other_inputs());
        let options = SaveOptions { file_type: format.map(str::parse).transpose()?, force, other_inputs };
        let warnings = work::long(py, |control| Ok(life_io::save_until(&path, &document, options, control)?))?;
        Ok(error::warn(py, warnings)?)
    }

    /// The pattern as RLE, with its rule, position, generation and notes.
    fn to_rle<'py>(&self, py: Python<'py>) -> Result<Bound<'py, PyString>> {
        text::of(py, &self.document(), Format::Rle.into(), false)
    }

    /// What `save` would write in this format.
    #[pyo3(signature = (format, *, force = false))]
    fn to_text<'py>(&self, py: Python<'py>, format: &str, force: bool) -> Result<Bound<'py, PyString>> {
        text::of(py, &self.document(), format.parse()?, force)
    }

    /// Draw this generation as a PNG or an SVG, or those from it on as a looping GIF.
    ///
    /// `scale` is the pixels for each cell, like 8 or 1/64; or `fit` is the side of a square to fit. `region` is
    /// (left, right, bottom, top). `frames`, `step` and `delay`, in milliseconds, are for a GIF.
    #[pyo3(signature = (
        path, *, scale = None, fit = None, margin = None, region = None, theme = "dark", label = false,
        frames = None, step = None, delay = None, force = false,
    ))]
    fn render(
        &self,
        py: Python<'_>,
        path: PathBuf,
        scale: Option<&Bound<'_, PyAny>>,
        fit: Option<Integer>,
        margin: Option<Integer>,
        region: Option<[Integer; 4]>,
        theme: &str,
        label: bool,
        frames: Option<Integer>,
        step: Option<Integer>,
        delay: Option<Integer>,
        force: bool,
    ) -> Result<()> {
        let style = Style {
            theme: picture::theme(theme)?,
            scale: picture::scale(scale, fit)?,
            margin: optional(margin, "margin", 0..=u32::MAX)?,
            region: region.map(number::region).transpose()?,
            label,
        };
        let animation = Animation {
            frames: optional(frames, "frames", 1..=u64::MAX)?,
            step: step.map(|step| step.count("step")).transpose()?,
            delay: optional(delay, "delay", 20..=600_000)?.map(Duration::from_millis),
        };
        let (renderer, document, resources) =
            (Renderer { style, animation, force }, self.document(), config::resources(py));
        work::long(py, |control| Ok(renderer.save(&path, &document, &resources, control)?)).map(drop)
    }

    /// Draw the population over this many generations (1,000 by default), as a PNG or an SVG.
    #[pyo3(signature = (
        path, generations = Integer(1000.into()), *, log = false, log_x = false, log_y = false, theme = "dark",
        force = false,
    ))]
    fn plot(
        &self,
        py: Python<'_>,
        path: PathBuf,
        generations: Integer,
        log: bool,
        log_x: bool,
        log_y: bool,
        theme: &str,
        force: bool,
    ) -> Result<()> {
        let plot =
            Plot { log_generations: log || log_x, log_populations: log || log_y, theme: picture::theme(theme)?, force };
        let (generations, document, resources) =
            (generations.count("generations")?, self.document(), config::resources(py));
        let populations =
            work::long(py, |control| Ok(plot.save(&path, &document, &generations, &resources, control)?))?;
        populations.stopped.map_or(Ok(()), |error| Err(error.into()))
    }

    fn __getitem__(&self, py: Python<'_>, generations: Integer) -> Result<Self> {
        self.advance(py, generations)
    }

    fn __or__(&self, py: Python<'_>, other: &Self) -> Result<Self> {
        self.combined(py, SetOperation::Union, other)
    }

    fn __and__(&self, py: Python<'_>, other: &Self) -> Result<Self> {
        self.combined(py, SetOperation::Intersection, other)
    }

    fn __xor__(&self, py: Python<'_>, other: &Self) -> Result<Self> {
        self.combined(py, SetOperation::SymmetricDifference, other)
    }

    fn __sub__(&self, py: Python<'_>, other: &Self) -> Result<Self> {
        self.combined(py, SetOperation::Difference, other)
    }

    fn __bool__(&self) -> bool {
        !self.live_cells().is_empty()
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.value() == other.value()
    }

    fn __hash__(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        self.value().hash(&mut hasher);
        hasher.finish()
    }

    fn __repr__(&self) -> String {
        let name = self.name().map(|name| format!(" {name:?}")).unwrap_or_default();
        let Snapshot { rule, generation, .. } = &self.snapshot;
        format!("<Pattern{name}: {rule}, generation {generation}, population {}>", self.population().0)
    }

    fn _repr_png_(&self, py: Python<'_>) -> Result<Vec<u8>> {
        picture::png(py, &self.snapshot, picture::PATTERN_PIXELS)
    }

    fn _repr_html_<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        slf.py().import("life._notebook")?.call_method1("pattern_html", (slf,))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let packed = py.detach(|| life_io::pack(&self.snapshot))?;
        let camera = self.camera.clone().map(|camera| (Integer(camera.x), Integer(camera.y), camera.zoom));
        (py.get_type::<Self>().getattr("_unpickle")?, (packed, self.notes.pickled(), camera)).into_pyobject(py)
    }

    #[staticmethod]
    fn _unpickle(
        py: Python<'_>,
        packed: &[u8],
        notes: Vec<notes::Pickled>,
        camera: Option<(Integer, Integer, i32)>,
    ) -> Result<Self> {
        let memory = config::options(py).memory;
        let snapshot = py.detach(|| life_io::unpack(packed, memory))?;
        let camera = camera.map(|(x, y, zoom)| Box::new(Camera { x: x.0, y: y.0, zoom }));
        Ok(Self { snapshot, notes: Notes::unpickled(notes), camera })
    }
}

impl Pattern {
    /// Passes on the warnings of its reading.
    pub fn opened(py: Python<'_>, Document { snapshot, about, camera, origin }: Document) -> Result<Self> {
        error::warn(py, &origin.warnings)?;
        Ok(Self { snapshot, notes: Notes::new(about, origin), camera: camera.map(Box::new) })
    }

    /// The same pattern under another rule, or on a torus.
    pub fn under(&self, py: Python<'_>, change: &RuleChange) -> Result<Self> {
        let (document, memory) = (self.document(), config::options(py).memory);
        let document = work::edit(py, self.snapshot.pattern.bytes(), || change.apply(document, memory))?;
        error::warn(py, &document.origin.warnings)?;
        Ok(Self { snapshot: document.snapshot, notes: self.notes.with(document.about), camera: self.camera.clone() })
    }

    pub(crate) fn document(&self) -> Document {
        Document { camera: self.camera.as_deref().cloned(), ..self.notes.document(self.snapshot.clone()) }
    }

    fn with(&self, snapshot: Snapshot) -> Self {
        Self { snapshot, notes: Arc::clone(&self.notes), camera: None }
    }

    /// What equality goes by: all that decides how the pattern evolves.
    fn value(&self) -> (&life_core::Rule, bool, &life_core::Pattern) {
        (&self.snapshot.rule, self.snapshot.is_background_flipped(), &self.snapshot.pattern)
    }

    fn live_cells(&self) -> life_core::Pattern {
        match self.snapshot.rule.overlay() {
            Some(_) => self.snapshot.without_overlay().pattern,
            None => self.snapshot.pattern.clone(),
        }
    }

    /// A document of the snapshot alone, which costs no copy of the notes.
    fn bare(&self) -> Document {
        Document { snapshot: self.snapshot.clone(), about: About::default(), camera: None, origin: Origin::default() }
    }

    /// For a step that runs no generation.
    fn edited(&self, py: Python<'_>, step: Step, force: bool) -> Result<Snapshot> {
        let resources = config::resources(py);
        let edit = || self.bare().transformed(&[step], force, &resources, &Control::default());
        Ok(work::edit(py, self.snapshot.pattern.bytes(), edit)?.snapshot)
    }

    fn combined(&self, py: Python<'_>, operation: SetOperation, other: &Self) -> Result<Self> {
        let (bytes, memory) =
            (self.snapshot.pattern.bytes() + other.snapshot.pattern.bytes(), config::options(py).memory);
        let snapshot = work::edit(py, bytes, || self.snapshot.combined(operation, &other.snapshot, memory))?;
        Ok(Self { snapshot, notes: self.notes.joined(&other.notes), camera: None })
    }

    fn ask(&self, py: Python<'_>, question: &Question) -> Result<Answer> {
        let resources = config::resources(py);
        work::brief(py, |control| question.ask(&self.snapshot, &resources, control))
    }
}
