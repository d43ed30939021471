//! What a BurrTools file asks, as far as a tile puzzle can ask it too.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet};

use roxmltree::Node;

use super::groups;
use super::voxels::Voxels;
use super::xml::{self, Read, child, damaged, items, number, optional_number, span, unsupported};
use crate::diagnostic::{Code, Finding};
use crate::geometry::MAX_CELLS;
use crate::picture::too_many_cells;
use crate::words::quoted;

const NEWEST_VERSION: usize = 2;

pub(super) struct File {
    /// Red, green and blue. The first is colour 1.
    pub colors: Vec<[usize; 3]>,
    /// Those that a problem uses, by their numbers from 0.
    pub shapes: BTreeMap<usize, Voxels>,
    pub problems: Vec<BurrProblem>,
    /// The names of the problems that have no pieces or no result yet.
    pub unfinished: Vec<String>,
}

pub(super) struct BurrProblem {
    pub name: String,
    pub result: usize,
    pub parts: Vec<Part>,
    /// Each colour of a piece with a colour of the result that it may lie on, both from 1.
    pub pairs: BTreeSet<(usize, usize)>,
    /// The shapes that need not come apart from each other. A flat problem has none.
    pub groups: Vec<Vec<usize>>,
}

pub(super) struct Part {
    pub shape: usize,
    pub least: usize,
    pub most: usize,
}

impl File {
    pub fn read(text: &str) -> Read<Self> {
        let document = xml::parse(text)?;
        let root = document.root_element();
        check_kind(root)?;
        let color = |node: Node<'_, '_>| {
            Ok([number(node, "red")?, number(node, "green")?, number(node, "blue")?])
        };
        let colors = items(root, "colors", "color").into_iter().map(color).collect::<Read<_>>()?;
        let mut shapes =
            Shapes { nodes: items(root, "shapes", "voxel"), read: BTreeMap::new(), cells: 0 };
        let (mut problems, mut unfinished) = (Vec::new(), Vec::new());
        for (node, position) in items(root, "problems", "problem").into_iter().zip(1..) {
            let name = node.attribute("name").map(str::trim).filter(|name| !name.is_empty());
            let name = name.map_or(format!("P{position}"), String::from);
            match problem(node, &name, &mut shapes)? {
                Some(problem) => problems.push(problem),
                None => unfinished.push(name),
            }
        }
        if problems.is_empty() {
            let finding =
                Finding::new(Code::MissingStatement, "this BurrTools file has no problem to solve")
                    .label(span(root), "no problem has both pieces and a result")
                    .help("in BurrTools, add a problem, set its result and add its pieces");
            return Err(finding.into());
        }
        Ok(Self { colors, shapes: shapes.read, problems, unfinished })
    }
}

/// Refuses other XML, later versions, and grids that are not of cubes.
fn check_kind(root: Node<'_, '_>) -> Read<()> {
    if !root.has_tag_name("puzzle") {
        let cause = format!("it starts with {}", quoted(root.tag_name().name()));
        return Err(damaged(span(root), &cause, "expected `puzzle`"));
    }
    let version = optional_number(root, "version")?.unwrap_or(1);
    if version > NEWEST_VERSION {
        let message = format!(
            "this BurrTools file has version {version}, and the newest that can be read is {NEWEST_VERSION}"
        );
        return Err(unsupported(root, message, "a newer puzzlespec may read it"));
    }
    let Some(grid) = child(root, "gridType") else { return Ok(()) };
    let name = match optional_number(grid, "type")?.unwrap_or(0) {
        0 => return Ok(()),
        1 => "triangular prisms".into(),
        2 => "spheres".into(),
        3 => "rhombic tetrahedra".into(),
        4 => "tetrahedra and octahedra".into(),
        other => format!("type {other}"),
    };
    let message = format!("this BurrTools file has a grid of {name}");
    Err(unsupported(grid, message, "only puzzles on a grid of cubes can be read"))
}

/// The file's shapes, each read when a problem first needs it.
struct Shapes<'a, 'b> {
    nodes: Vec<Node<'a, 'b>>,
    read: BTreeMap<usize, Voxels>,
    /// The cells of all uses so far, which bound the work and the spec's length.
    cells: usize,
}

impl Shapes<'_, '_> {
    fn get(&mut self, id: usize, user: Node<'_, '_>) -> Read<&Voxels> {
        let Some(&node) = self.nodes.get(id) else {
            return Err(damaged(span(user), &format!("there is no shape {id}"), "it is used here"));
        };
        let shape = match self.read.entry(id) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => new.insert(Voxels::read(node)?),
        };
        self.cells += shape.grid.size().volume();
        if self.cells > MAX_CELLS {
            let help = "the shapes of all problems count together; save fewer problems in one file";
            return Err(too_many_cells(span(user), format!("at least {}", self.cells))
                .help(help)
                .into());
        }
        Ok(shape)
    }
}

/// A problem, unless it is unfinished.
fn problem(
    node: Node<'_, '_>,
    name: &str,
    shapes: &mut Shapes<'_, '_>,
) -> Read<Option<BurrProblem>> {
    let Some(result_node) = child(node, "result") else { return Ok(None) };
    let result = number(result_node, "id")?;
    // This is how BurrTools saves a result that is not chosen yet.
    if result == u32::MAX as usize {
        return Ok(None);
    }
    let (mut parts, mut least_filled, mut has_ranges) = (Vec::new(), 0u64, false);
    let mut members = Vec::new();
    for part_node in items(node, "shapes", "shape") {
        let Some(part) = part(part_node)? else { continue };
        let shape = shapes.get(part.shape, part_node)?;
        let (cells, label) = (shape.all().count() as u64, format!("S{}", part.shape + 1));
        if cells == 0 || shape.all().any(|voxel| voxel.is_variable) {
            let what = if cells == 0 { "no cells" } else { "variable cells" };
            let message = format!("the piece `{label}` of {} has {what}", quoted(name));
            return Err(unsupported(part_node, message, "a piece is made of filled cells only"));
        }
        least_filled = least_filled.saturating_add(cells * part.least as u64);
        has_ranges |= part.least < part.most;
        members.extend(groups::memberships(part_node, part.shape, part.most)?);
        parts.push(part);
    }
    if parts.is_empty() {
        return Ok(None);
    }
    let board = shapes.get(result, result_node)?;
    let variable = board.all().filter(|voxel| voxel.is_variable).count() as u64;
    let most_holes = variable.min((board.all().count() as u64).saturating_sub(least_filled));
    // Without ranges the number of holes is fixed, and BurrTools ignores the bound too.
    if optional_number(node, "maxHoles")?
        .is_some_and(|bound| has_ranges && (bound as u64) < most_holes)
    {
        let message =
            format!("{} limits its holes with `maxHoles`, which a spec cannot say", quoted(name));
        return Err(unsupported(node, message, "in BurrTools, clear the problem's limit on holes"));
    }
    let pair = |node: Node<'_, '_>| {
        Ok((number(node, "piece")?.saturating_add(1), number(node, "result")?.saturating_add(1)))
    };
    let pairs = items(node, "bitmap", "pair").into_iter().map(pair).collect::<Read<_>>()?;
    let is_flat = board.grid.size().layers == 1;
    let groups = if is_flat { Vec::new() } else { groups::of(&members, name)? };
    Ok(Some(BurrProblem { name: name.into(), result, parts, pairs, groups }))
}

/// A shape with its copies, unless there are none.
fn part(node: Node<'_, '_>) -> Read<Option<Part>> {
    let [count, min, max] = ["count", "min", "max"].map(|name| optional_number(node, name));
    let (least, most) = match (count?, min?, max?) {
        (Some(count), ..) => (count, count),
        (None, Some(least), Some(most)) if least <= most => (least, most),
        (None, None, None) => (1, 1),
        _ => return Err(damaged(span(node), "a piece's `min` and `max` make no range", "here")),
    };
    Ok((most > 0).then_some(Part { shape: number(node, "id")?, least, most }))
}
