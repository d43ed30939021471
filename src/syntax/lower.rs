//! From pest's pairs to the syntax tree: one short function for each rule.

use unicode_normalization::UnicodeNormalization;

use super::ast::*;
use super::grammar::{Pair, Pairs, Rule};
use super::repair::Draft;
use crate::source::Span;

/// One spelling for texts that a reader cannot tell apart, such as `é` in one or two characters.
pub(crate) fn normalized(text: &str) -> Box<str> {
    if text.is_ascii() { text.into() } else { text.nfc().collect() }
}

pub(super) struct Lowering<'a> {
    /// The text that the pairs are from.
    pub draft: &'a Draft,
    /// The picture that ends the statement, for which the draft has only `{}`.
    pub picture: Picture,
}

/// The parts of a rule, in order.
struct Parts<'a>(Pairs<'a>);

impl<'a> Parts<'a> {
    fn of(pair: Pair<'a>) -> Self {
        Self(pair.into_inner())
    }

    /// The parts after the rule's keyword.
    fn after_keyword(pair: Pair<'a>) -> Self {
        let mut parts = Self::of(pair);
        parts.required();
        parts
    }

    fn required(&mut self) -> Pair<'a> {
        self.0.next().expect("the grammar requires this part")
    }

    fn optional(&mut self, rules: &[Rule]) -> Option<Pair<'a>> {
        self.0.peek().filter(|next| rules.contains(&next.as_rule())).and_then(|_| self.0.next())
    }

    fn has(&mut self, rule: Rule) -> bool {
        self.optional(&[rule]).is_some()
    }

    /// The remaining parts, without the marks between them.
    fn rest(self) -> impl Iterator<Item = Pair<'a>> {
        use Rule::*;
        self.0.filter(|pair| !matches!(pair.as_rule(), comma | times | dots | left | right | end))
    }
}

const AMOUNT: &[Rule] = &[Rule::number, Rule::parameter];

impl Lowering<'_> {
    pub fn head(&self, pair: Pair<'_>) -> Head {
        let mut parts = Parts::of(pair);
        let keyword = parts.required();
        let kind = match keyword.as_rule() {
            Rule::FOLD => Kind::Fold,
            Rule::TILE => Kind::Tile,
            _ => Kind::Spread,
        };
        let name = parts.optional(&[Rule::string, Rule::title]).map(|name| self.atom(name));
        let span = self.span(&keyword);
        let span = name.as_ref().map_or(span, |name| span.to(name.span));
        let sweeps = parts.rest().filter(|part| part.as_rule() == Rule::sweep);
        Head { span, kind, name, sweeps: sweeps.map(|sweep| self.sweep(sweep)).collect() }
    }

    fn sweep(&self, pair: Pair<'_>) -> Sweep {
        let mut parts = Parts::after_keyword(pair);
        let name = self.atom(parts.required());
        parts.has(Rule::IN);
        Sweep { name, values: self.values(parts.0) }
    }

    pub fn values(&self, pairs: Pairs<'_>) -> Vec<Values> {
        let entry = |pair: Pair<'_>| match pair.as_rule() {
            Rule::value_size => Values::Size(self.size(pair)),
            Rule::value_range => {
                let mut parts = Parts::of(pair);
                let first = self.atom(parts.required());
                parts.has(Rule::dots);
                Values::Range(first, self.atom(parts.required()))
            }
            _ => Values::One(self.atom(pair)),
        };
        Parts(pairs).rest().map(entry).collect()
    }

    pub fn statement(&self, pair: Pair<'_>) -> Statement {
        let (span, rule) = (self.span(&pair), pair.as_rule());
        if rule == Rule::query {
            return Statement { span, body: Body::Query(self.query(pair)) };
        }
        let mut parts = Parts::after_keyword(pair);
        let body = match rule {
            Rule::define_piece => {
                let name = self.atom(parts.required());
                Body::DefinePiece { name, shape: self.shape(parts.required()) }
            }
            Rule::define_set => {
                let name = self.atom(parts.required());
                parts.has(Rule::equals);
                Body::DefineSet { name, items: self.items(parts) }
            }
            Rule::use_file => Body::Use(self.atom(parts.required())),
            Rule::grid => self.grid(parts),
            Rule::legend => self.legend(parts),
            Rule::pieces if parts.has(Rule::picture) => Body::DrawnPieces(self.picture),
            Rule::pieces => Body::Pieces(self.items(parts)),
            Rule::leave => Body::Leave(parts.rest().map(|what| self.leave(what)).collect()),
            Rule::allow if parts.has(Rule::GAPS) => Body::AllowGaps,
            Rule::allow => Body::AllowCuts,
            Rule::into => Body::Into(self.target(parts)),
            Rule::choose => {
                let count = self.amount(&mut parts);
                Body::Choose { count, anywhere: parts.has(Rule::ANYWHERE) }
            }
            Rule::reach => Body::ReachCandidates,
            Rule::moves if parts.has(Rule::KING) => Body::Moves(Moves::King),
            Rule::moves if parts.has(Rule::KNIGHT) => Body::Moves(Moves::Knight),
            Rule::moves => Body::Moves(Moves::Orthogonal),
            _ => unreachable!("{rule:?} is not a statement"),
        };
        Statement { span, body }
    }

    fn grid(&self, mut parts: Parts<'_>) -> Body {
        let Some(name) = parts.optional(&[Rule::name]) else {
            return Body::Grid(self.shape(parts.required()));
        };
        match parts.rest().next() {
            Some(shape) => Body::DefineGrid { name: self.atom(name), shape: self.shape(shape) },
            None => Body::NamedGrid(self.atom(name)),
        }
    }

    fn shape(&self, pair: Pair<'_>) -> Shape {
        match pair.as_rule() {
            Rule::picture => Shape::Picture(self.picture),
            Rule::picture_file => {
                let mut parts = Parts::after_keyword(pair);
                let path = self.atom(parts.required());
                parts.has(Rule::SKIP);
                Shape::File { path, skip: self.amount(&mut parts).map(Box::new) }
            }
            _ => Shape::Size(self.size(pair)),
        }
    }

    fn size(&self, pair: Pair<'_>) -> Size {
        let span = self.span(&pair);
        match pair.as_rule() {
            Rule::parameter => Size { span, extents: vec![self.atom(pair)] },
            _ => Size { span, extents: self.atoms(Parts::of(pair)) },
        }
    }

    fn legend(&self, parts: Parts<'_>) -> Body {
        let entry = |pair: Pair<'_>| {
            let mut parts = Parts::of(pair);
            let role = self.atom(parts.required());
            parts.has(Rule::colon);
            let (others, symbols): (Vec<_>, Vec<_>) =
                parts.rest().partition(|symbol| symbol.as_rule() == Rule::OTHERS);
            let symbols = symbols.into_iter().map(|symbol| self.atom(symbol)).collect();
            LegendEntry { role, symbols, others: others.first().map(|word| self.span(word)) }
        };
        let entries = parts.rest().filter(|part| part.as_rule() == Rule::legend_entry);
        Body::Legend(entries.map(entry).collect())
    }

    fn items(&self, parts: Parts<'_>) -> Vec<Item> {
        parts.rest().map(|item| self.item(item)).collect()
    }

    fn item(&self, pair: Pair<'_>) -> Item {
        let span = self.span(&pair);
        let mut parts = Parts::of(pair);
        let copies = parts.optional(&[Rule::copies]).map(|copies| Box::new(self.copies(copies)));
        let one_sided = parts.has(Rule::ONE_SIDED).then_some(Motion::OneSided);
        let motion = one_sided.or(parts.has(Rule::FIXED).then_some(Motion::Fixed));
        let name = self.atom(parts.required());
        let order = self.amount(&mut parts).map(Box::new);
        let except = parts.optional(&[Rule::except]).map(Parts::after_keyword);
        let except = except.map(|names| self.atoms(names)).unwrap_or_default();
        Item { span, copies, motion, name, order, except }
    }

    fn copies(&self, pair: Pair<'_>) -> Copies {
        let mut parts = Parts::of(pair);
        match (self.amount(&mut parts), parts.has(Rule::dots), self.amount(&mut parts)) {
            (None, ..) => Copies::Any,
            (Some(count), false, _) => Copies::Exactly(count),
            (Some(least), true, None) => Copies::AtLeast(least),
            (Some(least), true, Some(most)) => Copies::Between(least, most),
        }
    }

    fn leave(&self, pair: Pair<'_>) -> Leave {
        match (pair.as_rule(), self.span(&pair)) {
            (Rule::cell, span) => Leave::Cell { span, coordinates: self.atoms(Parts::of(pair)) },
            _ => Leave::Label(self.atom(pair)),
        }
    }

    fn target(&self, mut parts: Parts<'_>) -> Target {
        match parts.required().as_rule() {
            Rule::CUBE => Target::Cube,
            Rule::BOX => Target::Box(self.size(parts.required())),
            Rule::SOLID => Target::Solid(self.shape(parts.required())),
            _ => Target::AnyBox,
        }
    }

    fn query(&self, pair: Pair<'_>) -> Query {
        let mut parts = Parts::of(pair);
        let ask = parts.required();
        let expect = parts.optional(&[Rule::expect]).map(Parts::after_keyword);
        let expect = expect.map(|values| self.atoms(values)).unwrap_or_default();
        Query { span: self.span(&ask), ask: self.ask(ask), expect }
    }

    fn ask(&self, pair: Pair<'_>) -> Ask {
        let verb = pair.as_rule();
        let mut parts = Parts::after_keyword(pair);
        let nouns = [
            Rule::NET,
            Rule::NETS,
            Rule::OPPOSITE,
            Rule::DISTINCT,
            Rule::TIME,
            Rule::SOURCES,
            Rule::SAFE,
        ];
        let noun = parts.optional(&nouns).map(|noun| noun.as_rule());
        parts.optional(&[Rule::OF, Rule::WITHIN, Rule::WITH]);
        match (verb, noun) {
            (Rule::find, None) => Ask::Find,
            (Rule::find, Some(Rule::NET)) => Ask::FindNet,
            (Rule::find, _) => Ask::FindOpposite(self.atom(parts.required())),
            (Rule::count, None) => Ask::Count,
            (Rule::count, Some(Rule::NETS)) => Ask::CountNets,
            (Rule::count, _) => Ask::CountDistinct,
            (Rule::list, None) => Ask::List(self.amount(&mut parts)),
            (Rule::list, Some(Rule::NETS)) => Ask::ListNets(self.amount(&mut parts)),
            (Rule::list, _) => Ask::ListDistinct(self.amount(&mut parts)),
            (Rule::minimize, Some(Rule::TIME)) => Ask::MinimizeTime,
            (Rule::minimize, _) => Ask::MinimizeSources(self.atom(parts.required())),
            _ => Ask::MaximizeSafe(self.atom(parts.required())),
        }
    }

    fn amount(&self, parts: &mut Parts<'_>) -> Option<Atom> {
        parts.optional(AMOUNT).map(|amount| self.atom(amount))
    }

    fn atoms(&self, parts: Parts<'_>) -> Vec<Atom> {
        parts.rest().map(|part| self.atom(part)).collect()
    }

    fn atom(&self, pair: Pair<'_>) -> Atom {
        let written = pair.as_str();
        let (text, form) = match pair.as_rule() {
            Rule::parameter => (normalized(&written[1..]), Form::Parameter),
            Rule::string => {
                let mut inside = written.chars();
                inside.next();
                inside.next_back();
                (inside.as_str().replace("\"\"", "\"").into(), Form::Quoted)
            }
            _ => (normalized(written), Form::Bare),
        };
        Atom { span: self.span(&pair), text, form }
    }

    fn span(&self, pair: &Pair<'_>) -> Span {
        let start = pair.as_span().start();
        self.draft.span(start..start + pair.as_str().trim_end().len())
    }
}
