//! Writes and reads a statement as the variant of an enum, by the stored names in the table.
//!
//! | the rows of one name | stored as |
//! | --- | --- |
//! | no argument | `count` |
//! | one argument | `find_opposite: 1` |
//! | one row with an argument and one without | `list: 3` or `list: null` |
//! | fields | `cost: {ticks: 5, cells: [...]}`; those that are there pick the row |
//! | a name with a dot | `into: {box: [1, 2, 3]}` |

use std::fmt;
use std::sync::LazyLock;

use serde::de::value::MapAccessDeserializer;
use serde::de::{DeserializeSeed, EnumAccess, Error, MapAccess, SeqAccess, VariantAccess, Visitor};
use serde::ser::SerializeStructVariant;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::statement::{Argument, Drawn, Statement};
use crate::syntax::{Form, Holds, Slot};

/// The two names of `pieces { }`, which has no row of its own. The second has copies or a motion.
pub(super) const DRAWN_PIECES: &str = "drawn_pieces";
pub(super) const DRAWN_ITEM: &str = "drawn_item";

static DEFINITIONS: LazyLock<Enum> =
    LazyLock::new(|| Enum::new("Definition", Form::in_file().collect(), 0));
static ASKS: LazyLock<Enum> = LazyLock::new(|| {
    Enum::new("Ask", Form::in_puzzle(None).filter(|form| form.is_query()).collect(), 0)
});
static STATEMENTS: LazyLock<Enum> = LazyLock::new(|| {
    let forms = Form::in_puzzle(None).filter(|form| !form.is_query());
    let mut statements = Enum::new("Statement", forms.collect(), 0);
    statements.names.extend([DRAWN_PIECES, DRAWN_ITEM]);
    statements
});

/// The names that may stand in one place of a document.
struct Enum {
    name: &'static str,
    names: Vec<&'static str>,
    variants: Vec<Variant>,
}

/// The forms that are stored under one name.
struct Variant {
    forms: Vec<Form>,
    /// Those of any of the forms.
    fields: Vec<&'static str>,
    /// The names after the dot, if there are any.
    inner: Enum,
}

impl Enum {
    /// Groups the forms by what stands after so many dots in their stored names.
    fn new(name: &'static str, forms: Vec<Form>, dots: usize) -> Self {
        let name_of = |form: &Form| form.stored()?.split('.').nth(dots);
        let names = distinct(forms.iter().filter_map(name_of));
        let variant = |&name| {
            let forms =
                Vec::from_iter(forms.iter().copied().filter(|it| name_of(it) == Some(name)));
            let fields = distinct(forms.iter().flat_map(|form| form.fields()).copied());
            Variant { inner: Self::new(name, forms.clone(), dots + 1), forms, fields }
        };
        Self { name, variants: names.iter().map(variant).collect(), names }
    }
}

fn distinct(names: impl Iterator<Item = &'static str>) -> Vec<&'static str> {
    let mut distinct = Vec::new();
    for name in names {
        distinct.extend((!distinct.contains(&name)).then_some(name));
    }
    distinct
}

impl Variant {
    fn is_optional(&self, field: &str) -> bool {
        self.forms.iter().any(|form| !form.fields().contains(&field))
    }

    /// A flag has none.
    fn slot(&self, field: &str) -> Option<Slot> {
        self.forms
            .iter()
            .find_map(|it| it.slots().nth(it.fields().iter().position(|&own| own == field)?))
    }
}

impl Serialize for Statement {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (name, first_drawn) = (STATEMENTS.name, STATEMENTS.variants.len() as u32);
        match self {
            &Self::Form(form, ref arguments) => {
                let within = match form.kinds() {
                    [] => &DEFINITIONS,
                    _ if form.is_query() => &ASKS,
                    _ => &STATEMENTS,
                };
                Tagged { within, form, arguments }.serialize(serializer)
            }
            Self::DrawnPieces(Drawn { copies: None, motion: None, rows }) => {
                serializer.serialize_newtype_variant(name, first_drawn, DRAWN_PIECES, rows)
            }
            Self::DrawnPieces(Drawn { copies, motion, rows }) => {
                let count = 1 + usize::from(copies.is_some()) + usize::from(motion.is_some());
                let mut fields = serializer.serialize_struct_variant(
                    name,
                    first_drawn + 1,
                    DRAWN_ITEM,
                    count,
                )?;
                if copies.is_some() {
                    fields.serialize_field("copies", copies)?;
                }
                if motion.is_some() {
                    fields.serialize_field("motion", motion)?;
                }
                fields.serialize_field("rows", rows)?;
                fields.end()
            }
        }
    }
}

struct Tagged<'a> {
    within: &'static Enum,
    form: Form,
    arguments: &'a [Argument],
}

impl Serialize for Tagged<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { within, form, arguments } = *self;
        let index = within.variants.iter().position(|variant| variant.forms.contains(&form));
        let index = index.expect("a form in a document has a stored name");
        let (variant, tag) = (&within.variants[index], within.names[index]);
        let (name, index) = (within.name, index as u32);
        if !variant.inner.names.is_empty() {
            let inner = Self { within: &variant.inner, ..*self };
            serializer.serialize_newtype_variant(name, index, tag, &inner)
        } else if !variant.fields.is_empty() {
            let mut fields =
                serializer.serialize_struct_variant(name, index, tag, form.fields().len())?;
            for (place, field) in form.fields().iter().enumerate() {
                match arguments.get(place) {
                    None => fields.serialize_field(field, &true)?,
                    some if variant.is_optional(field) => fields.serialize_field(field, &some)?,
                    Some(argument) => fields.serialize_field(field, argument)?,
                }
            }
            fields.end()
        } else if variant.forms.len() > 1 {
            serializer.serialize_newtype_variant(name, index, tag, &arguments.first())
        } else if let [argument] = arguments {
            serializer.serialize_newtype_variant(name, index, tag, argument)
        } else {
            serializer.serialize_unit_variant(name, index, tag)
        }
    }
}

impl<'de> Deserialize<'de> for Statement {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        (&*STATEMENTS).deserialize(deserializer)
    }
}

pub(super) fn ask<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Statement, D::Error> {
    (&*ASKS).deserialize(deserializer)
}

pub(super) fn definitions<'de, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<Vec<Statement>, D::Error> {
    deserializer.deserialize_seq(List(&*DEFINITIONS))
}

impl<'de> DeserializeSeed<'de> for &'static Enum {
    type Value = Statement;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Statement, D::Error> {
        deserializer.deserialize_enum(self.name, &self.names, self)
    }
}

impl<'de> Visitor<'de> for &'static Enum {
    type Value = Statement;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "enum {}", self.name)
    }

    fn visit_enum<A: EnumAccess<'de>>(self, access: A) -> Result<Statement, A::Error> {
        let (index, access) = access.variant_seed(Name { known: &self.names, is_field: false })?;
        let Some(variant) = self.variants.get(index) else {
            return Ok(Statement::DrawnPieces(match self.names[index] {
                DRAWN_PIECES => {
                    Drawn { copies: None, motion: None, rows: access.newtype_variant()? }
                }
                _ => access.struct_variant(&["copies", "motion", "rows"], DrawnFields)?,
            }));
        };
        if !variant.inner.names.is_empty() {
            return access.newtype_variant_seed(&variant.inner);
        } else if !variant.fields.is_empty() {
            return access.struct_variant(&variant.fields, variant);
        }
        let argument = match variant.forms.iter().find_map(|form| form.slots().next()) {
            None => access.unit_variant().map(|()| None)?,
            Some(slot) if variant.forms.len() > 1 => access.newtype_variant_seed(Optional(slot))?,
            Some(slot) => Some(access.newtype_variant_seed(Required(slot))?),
        };
        let arguments = Vec::from_iter(argument);
        let form = variant.forms.iter().find(|form| form.slots().count() == arguments.len());
        Ok(Statement::Form(*form.expect("forms of one name differ by an argument"), arguments))
    }
}

impl<'de> Visitor<'de> for &'static Variant {
    type Value = Statement;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the fields of `{}`", self.inner.name)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut access: A) -> Result<Statement, A::Error> {
        // A field that is null or false is seen, but not given.
        let (mut seen, mut given) = (Vec::new(), Vec::new());
        while let Some(index) =
            access.next_key_seed(Name { known: &self.fields, is_field: true })?
        {
            let field = self.fields[index];
            if seen.contains(&field) {
                return Err(Error::duplicate_field(field));
            }
            seen.push(field);
            let value = match self.slot(field) {
                None => access.next_value::<bool>()?.then_some(None),
                Some(slot) if self.is_optional(field) => {
                    access.next_value_seed(Optional(slot))?.map(Some)
                }
                Some(slot) => Some(Some(access.next_value_seed(Required(slot))?)),
            };
            given.extend(value.map(|argument| (field, argument)));
        }
        let has_all = |form: &&Form| given.iter().all(|(field, _)| form.fields().contains(field));
        let form = self.forms.iter().filter(has_all).min_by_key(|form| form.fields().len());
        let form = *form.ok_or_else(|| A::Error::custom("these fields do not go together"))?;
        let mut arguments = Vec::new();
        for &field in form.fields() {
            let place = given.iter().position(|(name, _)| *name == field);
            arguments
                .extend(given.swap_remove(place.ok_or_else(|| A::Error::missing_field(field))?).1);
        }
        Ok(Statement::Form(form, arguments))
    }
}

struct DrawnFields;

impl<'de> Visitor<'de> for DrawnFields {
    type Value = Drawn;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the fields of `{DRAWN_ITEM}`")
    }

    fn visit_map<A: MapAccess<'de>>(self, access: A) -> Result<Drawn, A::Error> {
        Drawn::deserialize(MapAccessDeserializer::new(access))
    }
}

/// Reads the name of a variant or a field, as its place among those known.
struct Name {
    known: &'static [&'static str],
    is_field: bool,
}

impl<'de> DeserializeSeed<'de> for Name {
    type Value = usize;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<usize, D::Error> {
        deserializer.deserialize_identifier(self)
    }
}

impl Visitor<'_> for Name {
    type Value = usize;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.is_field { "field identifier" } else { "variant identifier" })
    }

    fn visit_str<E: Error>(self, name: &str) -> Result<usize, E> {
        let unknown = if self.is_field { E::unknown_field } else { E::unknown_variant };
        self.known.iter().position(|&known| known == name).ok_or_else(|| unknown(name, self.known))
    }
}

/// Reads the argument in a slot.
#[derive(Clone, Copy)]
struct Required(Slot);

impl<'de> DeserializeSeed<'de> for Required {
    type Value = Argument;

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<Argument, D::Error> {
        if self.0.separator.is_some() {
            let entry = Self(Slot { separator: None, ..self.0 });
            return from.deserialize_seq(List(entry)).map(Argument::List);
        }
        match self.0.holds {
            Holds::Number | Holds::Name | Holds::Label | Holds::Symbol => {
                Deserialize::deserialize(from).map(Argument::Atom)
            }
            Holds::Size => Deserialize::deserialize(from).map(Argument::Size),
            Holds::Shape => Deserialize::deserialize(from).map(Argument::Shape),
            Holds::Piece => Deserialize::deserialize(from).map(Argument::Piece),
            Holds::Cells => Deserialize::deserialize(from).map(Argument::Cells),
            Holds::ColorPair => Deserialize::deserialize(from).map(Argument::ColorPair),
            Holds::Sight => Deserialize::deserialize(from).map(Argument::Sight),
            Holds::Item => Deserialize::deserialize(from).map(Argument::Item),
            Holds::LegendEntry => Deserialize::deserialize(from).map(Argument::LegendEntry),
        }
    }
}

/// Reads a list of what a seed reads.
struct List<T>(T);

impl<'de, T: DeserializeSeed<'de> + Copy> Visitor<'de> for List<T> {
    type Value = Vec<T::Value>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a sequence")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut access: A) -> Result<Self::Value, A::Error> {
        std::iter::from_fn(|| access.next_element_seed(self.0).transpose()).collect()
    }
}

/// Reads an argument or null.
struct Optional(Slot);

impl<'de> DeserializeSeed<'de> for Optional {
    type Value = Option<Argument>;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Self::Value, D::Error> {
        deserializer.deserialize_option(self)
    }
}

impl<'de> Visitor<'de> for Optional {
    type Value = Option<Argument>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("option")
    }

    fn visit_none<E>(self) -> Result<Self::Value, E> {
        Ok(None)
    }

    fn visit_some<D: Deserializer<'de>>(self, deserializer: D) -> Result<Self::Value, D::Error> {
        Required(self.0).deserialize(deserializer).map(Some)
    }
}
