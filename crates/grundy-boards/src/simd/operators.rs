//! The operators of a vector type.

/// Implements each as an expression in the two operands.
macro_rules! operators {
    ($type:ty, |$a:ident, $b:ident| $($trait:ident $method:ident($other:ty) $body:expr;)*) => {$(
        impl std::ops::$trait<$other> for $type {
            type Output = Self;

            #[inline(always)]
            fn $method(self, $b: $other) -> Self {
                let $a = self;
                $body
            }
        }
    )*
        impl std::ops::Not for $type {
            type Output = Self;

            #[inline(always)]
            fn not(self) -> Self {
                self ^ Self::splat(u64::MAX)
            }
        }
    };
}
pub(super) use operators;
