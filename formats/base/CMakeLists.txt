find_package(fmt REQUIRED)
find_package(glm REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(XXHASH REQUIRED IMPORTED_TARGET libxxhash)
ogrecook_module(USES fmt::fmt glm::glm
                LIBRARIES $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> PkgConfig::XXHASH Threads::Threads
                          ${CMAKE_DL_LIBS})
