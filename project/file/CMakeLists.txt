# toml++ as headers alone: one shared library less for every start of the program to load.
find_path(TOMLPLUSPLUS_HEADERS toml++/toml.h REQUIRED)
ogrecook_module(USES converters_jobs)
target_include_directories(${MODULE} SYSTEM PRIVATE ${TOMLPLUSPLUS_HEADERS})
