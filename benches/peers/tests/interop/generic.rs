//! The function in the crate's documentation runs, unchanged, on every set and on `ml-kem`.

include!("../../../../src/ecosystem/exchange.rs");

macro_rules! tests {
    ($library:ident: $($set:ident)*) => {
        #[test]
        fn $library() {
            let rng = &mut kem::common::rand_core::UnwrapErr(getrandom::SysRng);
            $(assert_ne!(exchange::<$library::$set>(rng), exchange::<$library::$set>(rng));)*
        }
    };
}

tests!(ml_kem: MlKem512 MlKem768 MlKem1024);
tests! {
    saber_kem:
    LightSaber Saber FireSaber LightSaber90s Saber90s FireSaber90s
    ULightSaber USaber UFireSaber ULightSaber90s USaber90s UFireSaber90s
}
