pkg_check_modules(DEFLATE REQUIRED IMPORTED_TARGET libdeflate)
ogrecook_module(USES formats_base LIBRARIES PkgConfig::DEFLATE)
