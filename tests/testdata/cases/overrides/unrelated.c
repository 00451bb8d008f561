unsigned char __warpcc_ctz_u8(unsigned char x) { return x; }
