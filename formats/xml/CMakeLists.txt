find_package(tinyxml2 REQUIRED)
ogrecook_module(USES formats_base LIBRARIES tinyxml2::tinyxml2)
