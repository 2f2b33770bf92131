pkg_check_modules(ZSTD REQUIRED IMPORTED_TARGET libzstd)
pkg_check_modules(XXHASH REQUIRED IMPORTED_TARGET libxxhash)
ogrecook_module(USES formats_base LIBRARIES PkgConfig::ZSTD PkgConfig::XXHASH)
