//! A Python value in one machine word.

/// An even word is an integer of 63 bits, doubled. An odd word has its [`Kind`] in the low
/// byte, and above that a payload: for an object, its address in the [`Heap`](super::Heap).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(transparent)]
pub struct Value(pub u64);

#[expect(unsafe_code, reason = "the heap keeps text in the same words as values")]
// SAFETY: `Value` is a transparent `u64`.
unsafe impl bytemuck::Zeroable for Value {}
#[expect(unsafe_code, reason = "as above")]
// SAFETY: `Value` is a transparent `u64`.
unsafe impl bytemuck::Pod for Value {}

/// What a value is. The kinds from `Big` on are objects, with the fields that are listed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Int,
    /// A variable that has no value yet, or a free slot of a table.
    Unbound,
    None,
    Bool,
    Builtin,
    /// Stands for an unknown integer, in a symbolic run. The runtime only ever moves one.
    Symbol,
    /// Sign, then the bytes of the magnitude. Never one that an `Int` can hold.
    Big,
    Float,
    /// The lengths in bytes and in characters, 32 bits each, then UTF-8 padded with zeros.
    Str,
    /// The items.
    Tuple,
    /// The parts given to `split`.
    Split,
    /// The length, and a tuple whose first items are the list's.
    List,
    /// Start, step, length and stop.
    Range,
    Deque,
    Set,
    FrozenSet,
    Dict,
    /// A dict, and which of its keys, values and items are meant.
    View,
    /// A variable that an inner function uses.
    Cell,
    /// The index of its code, the default of each parameter, and its cells.
    Function,
    /// Where it goes on, and its registers.
    Generator,
    /// A container, and a place in it.
    Iterator,
}

impl Kind {
    pub const ALL: [Self; 22] = {
        use Kind::*;
        [
            Int, Unbound, None, Bool, Builtin, Symbol, Big, Float, Str, Tuple, Split, List, Range,
            Deque, Set, FrozenSet, Dict, View, Cell, Function, Generator, Iterator,
        ]
    };

    /// The low byte of a value of this kind, which is not `Int`.
    pub const fn tag(self) -> u8 {
        (self as u8) << 1 | 1
    }

    /// The name of the Python type.
    pub fn name(self) -> &'static str {
        match self {
            Self::Int | Self::Symbol | Self::Big => "int",
            Self::Unbound | Self::Cell | Self::None => "None",
            Self::Bool => "bool",
            Self::Builtin | Self::Function => "function",
            Self::Float => "float",
            Self::Str => "str",
            Self::Tuple => "tuple",
            Self::Split => "split",
            Self::List => "list",
            Self::Range => "range",
            Self::Deque => "deque",
            Self::Set => "set",
            Self::FrozenSet => "frozenset",
            Self::Dict => "dict",
            Self::View => "dict view",
            Self::Generator => "generator",
            Self::Iterator => "iterator",
        }
    }
}

impl Value {
    pub const MIN: i64 = i64::MIN >> 1;
    pub const MAX: i64 = i64::MAX >> 1;
    pub const UNBOUND: Self = Self::tagged(Kind::Unbound, 0);
    pub const NONE: Self = Self::tagged(Kind::None, 0);
    pub const FALSE: Self = Self::bool(false);
    pub const TRUE: Self = Self::bool(true);

    pub const fn tagged(kind: Kind, payload: usize) -> Self {
        Self((payload as u64) << 8 | kind.tag() as u64)
    }

    /// An integer known to lie between `MIN` and `MAX`.
    pub const fn int(int: i64) -> Self {
        Self((int << 1) as u64)
    }

    pub const fn count(count: usize) -> Self {
        Self::int(count as i64)
    }

    pub const fn bool(truth: bool) -> Self {
        Self::tagged(Kind::Bool, truth as usize)
    }

    #[inline]
    pub fn checked(int: i64) -> Option<Self> {
        int.checked_add(int).map(|doubled| Self(doubled as u64))
    }

    #[inline]
    pub fn kind(self) -> Kind {
        if self.is_int() { Kind::Int } else { Kind::ALL[usize::from(self.0 as u8 >> 1)] }
    }

    #[inline]
    pub fn is(self, kind: Kind) -> bool {
        self.0 as u8 == kind.tag()
    }

    #[inline]
    pub fn is_int(self) -> bool {
        self.0 & 1 == 0
    }

    #[inline]
    pub fn is_object(self) -> bool {
        !self.is_int() && self.0 as u8 >= Kind::Big.tag()
    }

    pub fn is_set(self) -> bool {
        self.is(Kind::Set) || self.is(Kind::FrozenSet)
    }

    pub fn is_iterator(self) -> bool {
        self.is(Kind::Generator) || self.is(Kind::Iterator)
    }

    pub fn is_callable(self) -> bool {
        self.is(Kind::Function) || self.is(Kind::Builtin)
    }

    /// An integer of any size, or a boolean.
    pub fn is_integer(self) -> bool {
        self.small().is_some() || self.is(Kind::Big)
    }

    pub fn is_number(self) -> bool {
        self.is_integer() || self.is(Kind::Float)
    }

    /// The integer of a value of kind `Int`.
    #[inline]
    pub fn raw(self) -> i64 {
        self.0 as i64 >> 1
    }

    /// The integer of an `Int` or a `Bool`.
    #[inline]
    pub fn small(self) -> Option<i64> {
        if self.is_int() {
            Some(self.raw())
        } else {
            self.is(Kind::Bool).then_some(self.payload() as i64)
        }
    }

    #[inline]
    pub fn payload(self) -> usize {
        (self.0 >> 8) as usize
    }
}
