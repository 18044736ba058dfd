pub(super) mod csplib;
pub(super) mod holes;
